// Pure: whether following a link or pressing a control could change something. A page that is missed is listed, and lost data is not.
import { unescape } from "node:querystring";
import { isIdSegment } from "./id-segments.js";
import { pathOf, placeOf } from "./urls.js";

interface Link {
  url: string;
  text: string;
  markup?: string;
  isAction: boolean;
}

/** Also inside a longer word, as in deleteuser.php. "Deleted items" is a page. */
const ALWAYS =
  /(delete|remove)(?!d(?![a-z]))|destroy|purge|unsubscribe|deactivate|uninstall|(^|[^a-z])(do|user)?(log|sign)[ _-]?(out|off)(?![a-z]*(line|let|ice|er))|l[öo]e?schen|entfernen|abmelden|d[ée]connexion|supprimer|cerrar sesi|elimina|borrar|excluir|apagar|verwijder|uitloggen|usuń|wyloguj|退出|登出|注销|删除|刪除|ログアウト|削除|삭제|로그아웃|выйти|выход|удалить|🗑|❌/i;
const ALWAYS_AS_A_WORD =
  /(^|[^a-z])(end[ _-]?session|erase|trash|revoke|disable|disconnect|cancel|wipe|truncate|restart|reboot|shut[ _-]?down|terminate|discard|sair|(clear|empty|flush|reset)[ _/-]?(all|cache|cart|basket|data|db|database|history|logs?|queue))($|[^a-z])/i;
/** These also name pages, such as /archive. They count where the link points at one record. */
const ON_A_RECORD =
  /(^|[^a-z])(del|rm|drop|kill|stop|clear|reset|(un)?(archive|ban|block|follow|publish|lock|assign|link|install)|approve|reject|decline|accept|refund|void|suspend|toggle|enable|activate|dismiss|leave|mark|vote|like|resend|retry)($|[^a-z])/i;
const ON_A_CONTROL =
  /(^|[^a-z])(del|drop(?![ _-]?(down|up))|kill|stop|clear|reset(?! password)|archive|ban|block|unpublish|unlink|reject|decline|refund|void|suspend|leave|abort|drain|pay|buy|purchase)($|[^a-z])/i;
const COMMAND_PARAMETER = /^(action|act|do|op|cmd|task|func)$/i;
const READING_COMMAND = /^(view|show|list|index|display|detail|read|get|search|browse|edit|new|history|info)/i;
/** A link needs a token against forgery only if it changes something. */
const WRITE_PARAMETER = /csrf|xsrf|nonce|sesskey|authenticity|^_?(method|token)$/i;
const RISKY_MARKUP =
  /(^|[^a-z])(delete|remove|trash|destroy|log-?out|sign-?out|(btn|button)-+(outline-)?(danger|destructive)|(?<!:)bg-destructive)($|[^a-z])/i;
/** A cross or a minus, and no word. */
const BARE_SIGN = /^[x×✕✖✗✘⨯⊗⊖−–[\]()\s-]+$/i;
const FILE =
  /\.(pdf|zip|gz|tgz|tar|7z|rar|dmg|exe|msi|apk|csv|tsv|xlsx?|docx?|pptx?|txt|md|json|xml|rss|atom|ics|png|jpe?g|gif|webp|avif|svg|ico|mp[34]|webm|mov|wav|js|css)$/i;

function splitWords(text: string): string {
  return text.replace(/([a-z])([A-Z])/g, "$1 $2");
}

function pointsAtRecord(url: string): boolean {
  return pathOf(url).includes("?") || placeOf(url).split(/[/#]/).some(isIdSegment);
}

function hasCommand(url: URL): boolean {
  const parameters = [...url.searchParams, ...new URLSearchParams(url.hash.split("?")[1])];
  return parameters.some(
    ([name, value]) => WRITE_PARAMETER.test(name) || (COMMAND_PARAMETER.test(name) && !READING_COMMAND.test(value)),
  );
}

function isAlwaysRisky(words: string, markup: string): boolean {
  return ALWAYS.test(words) || ALWAYS_AS_A_WORD.test(words) || RISKY_MARKUP.test(splitWords(markup));
}

/** Whether a control reads as destructive, or as signing out. */
export function isRiskyControl({ text, markup }: { text: string; markup: string }): boolean {
  return (
    isAlwaysRisky(splitWords(text), markup) ||
    BARE_SIGN.test(text) ||
    (text.split(" ").length <= 6 && ON_A_CONTROL.test(text))
  );
}

/** Whether a GET that a script makes reads as a command. */
export function isRiskyAddress(url: string): boolean {
  const { pathname, searchParams } = new URL(url);
  const commands = [...searchParams].filter(([name]) => COMMAND_PARAMETER.test(name)).map(([, value]) => value);
  const words = splitWords([unescape(pathname), ...commands].join(" "));
  const verb = splitWords([pathname.split("/").findLast((part) => part && !isIdSegment(part)), ...commands].join(" "));
  return isAlwaysRisky(words, "") || (pointsAtRecord(url) && ON_A_RECORD.test(verb));
}

/** Why a link must not be followed, if it must not. */
export function refusalOf({ url, text, markup = "", isAction }: Link): string | undefined {
  const address = new URL(url);
  const path = unescape(pathOf(url));
  const words = splitWords(`${path} ${text}`);
  // In a sentence these words are ordinary. A command is short, or starts with its verb.
  const command = splitWords(`${path} ${text.split(" ").length <= 3 ? text : text.split(" ")[0]}`);
  const isRisky =
    isAlwaysRisky(words, markup) || BARE_SIGN.test(text) || (pointsAtRecord(url) && ON_A_RECORD.test(command));
  if (isRisky) return "It may sign out or change data.";
  if (isAction || hasCommand(address)) return "It is a download or an action.";
  if (FILE.test(address.pathname)) return "It is a file.";
  return undefined;
}

/** An icon with no name that points at a record may do anything, unless another link says what is there. */
export function isUnexplained({ url, text }: Link): boolean {
  return text === "" && pointsAtRecord(url);
}
