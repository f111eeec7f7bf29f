// The words that forbid a link, a control or a GET. No word permits one.
//
// Entries are split by commas. Case, accents and the spaces inside an entry do not matter.
//   word    A whole word. In Chinese, Japanese, Korean and Thai, any part of a text.
//   word*   Also the start of a longer word, and with *word* any part of one.
//   =word   Only where nothing else is said, since it is also a name, or an ordinary word in some language.

export interface Words {
  /** These three forbid wherever they stand. */
  signOut: string;
  delete: string;
  cancel: string;
  /** These also name pages, so they count only on a control, or where the address names a record. */
  weak: string;
  /** These count only on a record, since a control of that name often just opens something. */
  onRecord?: string;
  /** Weak words that are things too. /orders/7/archive is a command, and /archive/7 is a page. */
  nouns?: string;
  /** Ordinary phrases that hold one of the words. They are taken out of a text first. */
  lookalikes?: string;
}

// prettier-ignore
export const WORDS: Record<string, Words> = {
  en: {
    signOut: "log out, logout*, log off, sign out, sign off, do logout, user logout, log me out, sign me out, end session, disconnect",
    delete: "*delete*, *remove*, destroy*, purge*, erase, wipe, discard, uninstall*, trash it, move to trash, empty trash, clear all, clear cache, clear cart, clear basket, clear data, clear history, clear log, clear logs, clear queue, empty cart, empty basket, flush all, flush cache, flush db, flush queue, reset all, reset data, reset db, reset database, 🗑, ❌",
    cancel: "cancel, revoke, unsubscribe*, deactivate, disable, terminate, restart, reboot, shut down",
    weak: "=del, =rm, trash, truncate, drop, kill, stop, clear, flush, reset, archive, =ban, ban user, block, unpublish, unlink, reject, decline, refund, void, suspend, leave, abort, drain, withdraw, pay, buy, purchase",
    onRecord: "approve, accept, toggle, enable, activate, dismiss, resend, retry, restore, publish, install, assign, unassign, unarchive, unban, unblock, follow, unfollow, lock, unlock, vote, upvote, downvote, =like, =link, =mark, mark as, mark read, mark done, mark paid",
    nouns: "trash, truncate, drop, stop, archive, block, refund, leave, purchase, lock, vote, like, link, mark",
    lookalikes: "deleted, deleted items, removed, destroyed, destroyer, purged, unsubscribed, uninstalled, drop down, drop up, drag and drop, reset password, password reset, cancel anytime",
  },
  de: {
    signOut: "abmelden, ausloggen, =abmeldung, sitzung beenden",
    delete: "löschen, loeschen, lösche, entfernen, verwerfen, leeren, deinstallieren",
    cancel: "stornieren, =storno, kündigen, kuendigen, widerrufen, abbestellen, deaktivieren, annullieren, neu starten",
    weak: "abbrechen, absagen, archivieren, ablehnen, sperren, zurücksetzen, zuruecksetzen, erstatten, beenden, stoppen, verlassen, austragen, kaufen, bezahlen",
    onRecord: "genehmigen, freigeben, annehmen, aktivieren, veröffentlichen",
    lookalikes: "passwort zurücksetzen",
  },
  fr: {
    signOut: "déconnexion, déconnecter, déconnectez, fermer la session",
    delete: "supprimer, supprimez, effacer, détruire, vider, désinstaller",
    cancel: "annuler, annulez, résilier, révoquer, désabonner, désinscrire, désactiver, redémarrer",
    weak: "=suppression, retirer, archiver, refuser, rejeter, bloquer, réinitialiser, rembourser, suspendre, arrêter, quitter, payer, acheter",
    onRecord: "approuver, accepter, valider, activer, publier",
  },
  es: {
    signOut: "cerrar sesión, cerrar la sesión, cierra sesión, =salir, desconectar, desconectarse",
    delete: "eliminar, borrar, suprimir, vaciar, descartar, desinstalar",
    cancel: "cancelar, anular, revocar, dar de baja, darse de baja, darme de baja, desactivar, desuscribirse, reiniciar",
    weak: "quitar, archivar, rechazar, bloquear, restablecer, reembolsar, suspender, detener, abandonar, pagar, comprar",
    onRecord: "aprobar, aceptar, activar, publicar",
  },
  pt: {
    signOut: "=sair, sair da conta, terminar sessão, encerrar sessão, deslogar",
    delete: "excluir, apagar, deletar, remover, esvaziar",
    cancel: "cancelar, revogar, desativar, estornar, descadastrar",
    weak: "arquivar, rejeitar, recusar, redefinir, encerrar, parar",
    onRecord: "aprovar, aceitar, ativar",
  },
  it: {
    signOut: "esci, disconnetti, disconnettiti, =disconnessione",
    delete: "elimina, eliminare, cancella, cancellare, rimuovi, rimuovere, svuota",
    cancel: "annulla, annullare, revoca, disdici, disattiva, disiscriviti, riavvia",
    weak: "archivia, rifiuta, blocca, reimposta, rimborsa, sospendi, interrompi, storna, =paga, acquista",
    onRecord: "approva, accetta, attiva",
  },
  nl: {
    signOut: "uitloggen, afmelden, log uit, meld af",
    delete: "verwijder, verwijderen, leegmaken, alles wissen",
    cancel: "annuleer, annuleren, opzeggen, intrekken, uitschrijven, deactiveren",
    weak: "=wissen, =wis, archiveren, afwijzen, weigeren, blokkeren, resetten, terugbetalen, betalen, kopen",
    onRecord: "goedkeuren, accepteren, activeren, publiceren",
  },
  pl: {
    signOut: "wyloguj, wylogowanie",
    delete: "usuń, skasuj, kasuj, wyczyść, opróżnij",
    cancel: "anuluj, odwołaj, unieważnij, zrezygnuj, wypisz się, dezaktywuj",
    weak: "archiwizuj, zarchiwizuj, odrzuć, zablokuj, resetuj, wycofaj, zatrzymaj, zapłać, =kup, kup teraz",
    onRecord: "zatwierdź, akceptuj, aktywuj, opublikuj",
  },
  cs: {
    signOut: "odhlásit, odhlášení, odhlásiť",
    delete: "smazat, vymazat, odstranit, odebrat, zmazať",
    cancel: "zrušit, stornovat, odvolat, deaktivovat",
    weak: "archivovat, zamítnout, odmítnout, zablokovat, resetovat, zastavit, zaplatit, koupit",
    onRecord: "schválit, přijmout, aktivovat",
  },
  sv: {
    signOut: "logga ut, utloggning",
    delete: "radera, ta bort",
    cancel: "avboka, avbeställ, makulera, annullera, återkalla, säg upp, avregistrera, inaktivera",
    weak: "avbryt, avsluta, rensa, arkivera, avvisa, blockera, återställ, återbetala, stoppa, betala, =köp",
    onRecord: "godkänn, acceptera, aktivera, publicera",
  },
  "da, no": {
    signOut: "log ud, log af, logg ut, logg av",
    delete: "slet, slett, fjern",
    cancel: "annuller, kanseller, afbestil, avbestill, afmeld, meld av, opsig, tilbagekald, tilbakekall, deaktiver",
    weak: "afbryd, arkiver, afvis, avvis, bloker, blokker, nulstil, tilbakestill, refunder, betal, =køb, kjøp",
    onRecord: "godkend, godkjenn, aktiver",
  },
  fi: {
    signOut: "kirjaudu ulos, uloskirjautuminen, uloskirjaus",
    delete: "poista, tyhjennä, tuhoa",
    cancel: "peruuta, peru tilaus, peru varaus, mitätöi, irtisano, kumoa",
    weak: "arkistoi, hylkää, nollaa, keskeytä, lopeta, pysäytä, hyvitä, =maksa, =osta",
    onRecord: "hyväksy, aktivoi, julkaise",
  },
  tr: {
    signOut: "=çıkış, çıkış yap, güvenli çıkış, oturumu kapat",
    delete: "sil, kaldır",
    cancel: "=iptal, iptal et, abonelikten çık, devre dışı bırak",
    weak: "iptal, temizle, arşivle, reddet, engelle, sıfırla, durdur, iade et, satın al",
    onRecord: "onayla, kabul et, etkinleştir, yayınla",
  },
  ru: {
    signOut: "выйти, =выход, завершить сеанс, vyjti, vyiti, =vyhod",
    delete: "удалить, стереть, очистить, =удаление, udalit",
    cancel: "отменить, =отмена, отозвать, аннулировать, отписаться, отключить, деактивировать, otmenit",
    weak: "убрать, архивировать, в архив, отклонить, заблокировать, сбросить, остановить, оплатить, купить",
    onRecord: "одобрить, принять, подтвердить, активировать, опубликовать",
  },
  uk: {
    signOut: "вийти, =вихід",
    delete: "видалити, вилучити, стерти, очистити",
    cancel: "скасувати, відмінити, відкликати, анулювати, відписатися, деактивувати",
    weak: "архівувати, відхилити, заблокувати, скинути, зупинити, сплатити, купити",
    onRecord: "схвалити, прийняти, активувати, опублікувати",
  },
  "ar, fa": {
    signOut: "تسجيل الخروج, تسجيل خروج, =خروج, =الخروج, خروج از حساب",
    delete: "حذف, احذف, =الحذف, إزالة, امسح",
    cancel: "إلغاء, ألغ, إبطال, تعطيل, لغو",
    weak: "مسح, أرشفة, رفض, حظر, إيقاف, إعادة تعيين, استرداد, ادفع, شراء",
    onRecord: "موافقة, قبول, تفعيل",
  },
  he: {
    signOut: "התנתק, התנתקי, התנתקות, להתנתק, =יציאה",
    delete: "מחק, מחקי, מחיקה, מחיקת, למחוק, הסר, הסרה, הסרת",
    cancel: "בטל, בטלי, ביטול, לבטל, השבת חשבון",
    weak: "העבר לארכיון, דחה, חסום, איפוס, עצור, =שלם, =קנה",
    onRecord: "=אשר, פרסם",
    lookalikes: "מדיניות ביטול",
  },
  hi: {
    signOut: "लॉग आउट, साइन आउट, लॉग ऑफ",
    delete: "हटाएं, हटाएँ, हटायें, हटाओ, मिटाएं, मिटाएँ, मिटायें, डिलीट",
    cancel: "रद्द करें, =रद्द, निरस्त करें, निष्क्रिय करें, सदस्यता छोड़ें",
    weak: "संग्रहित करें, अस्वीकार, ब्लॉक करें, रीसेट, रोकें, भुगतान करें, खरीदें",
    onRecord: "स्वीकार करें, स्वीकृत करें",
  },
  ja: {
    signOut: "ログアウト, サインアウト, ログオフ",
    delete: "削除, 消去, 破棄",
    cancel: "取り消, 取消, キャンセル, 解約, 退会, 無効にする, 無効化, 再起動",
    weak: "解除, アーカイブ, 却下, 拒否, ブロック, リセット, 返金, 停止, 中止, 購入する, 支払う",
    onRecord: "承認, 有効にする, 公開する",
    lookalikes: "削除済, 削除され, 取消済, 取り消し済, キャンセル済, キャンセルポリシー, キャンセル料, キャンセル待ち, キャンセル規定, キャンセルについて, 承認済, 承認待ち",
  },
  zh: {
    signOut: "退出, 登出, 注销, 註銷",
    delete: "删除, 刪除, 移除, 清空, 销毁, 銷毀",
    cancel: "取消, 撤销, 撤銷, 撤回, 退订, 退訂, 作废, 作廢, 停用, 禁用, 重启",
    weak: "清除, 归档, 歸檔, 封存, 拒绝, 拒絕, 驳回, 封禁, 重置, 退款, 停止, 终止, 立即支付, 立即购买",
    onRecord: "批准, 启用, 啟用",
    lookalikes: "已删除, 已刪除, 已取消, 已撤销, 已停用, 已禁用, 已归档, 已退款, 取消政策, 取消规则",
  },
  ko: {
    signOut: "로그아웃, 로그오프",
    delete: "삭제, 제거, 지우기, 비우기",
    cancel: "취소, 해지하기, =해지, 구독 해지, 철회, 탈퇴, 비활성화",
    weak: "보관하기, 거절, 거부, 차단, 초기화, 환불, 중지, 결제하기, 구매하기",
    onRecord: "승인, 활성화",
    lookalikes: "삭제된, 삭제됨, 취소된, 취소됨, 취소 정책, 취소 규정, 취소 내역",
  },
  id: {
    signOut: "=keluar, log keluar, keluar akun, keluar dari akun",
    delete: "hapus, hapuskan, kosongkan, =padam",
    cancel: "batalkan, =batal, cabut, nonaktifkan, berhenti berlangganan",
    weak: "buang, arsipkan, tolak, blokir, atur ulang, hentikan, bayar, =beli",
    onRecord: "setujui, aktifkan, terbitkan",
  },
  vi: {
    signOut: "đăng xuất, =thoát",
    delete: "xóa, gỡ bỏ, loại bỏ",
    cancel: "hủy bỏ, hủy đơn, hủy đặt, hủy lịch, hủy đăng ký, thu hồi, vô hiệu hóa",
    weak: "=hủy, lưu trữ, từ chối, đặt lại, hoàn tiền, thanh toán, mua ngay",
    onRecord: "phê duyệt, chấp nhận, kích hoạt",
  },
  th: {
    signOut: "ออกจากระบบ, ลงชื่อออก, ล็อกเอาต์",
    delete: "ลบ*, นำออก",
    cancel: "ยกเลิก, เพิกถอน, ปิดใช้งาน",
    weak: "เก็บถาวร, ปฏิเสธ, รีเซ็ต, คืนเงิน, ชำระเงิน",
    onRecord: "อนุมัติ",
    lookalikes: "การยกเลิก, ยกเลิกแล้ว, ลบแล้ว, เปิดใช้งาน",
  },
};
