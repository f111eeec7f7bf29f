import assert from "node:assert/strict";
import { test } from "node:test";
import { isRiskyAddress, isRiskyControl } from "../../src/shared/safety/commands.js";
import { refusalOf } from "../../src/shared/safety/links.js";
import { idsFor } from "../../src/pipeline/discover/routes/ids.js";
import { Patterns } from "../../src/pipeline/discover/routes/patterns.js";
import { robotsVeto } from "../../src/pipeline/discover/routes/robots.js";
import { Suspects } from "../../src/pipeline/discover/routes/suspects.js";

const list = (text: string): string[] => text.trim().split(/,\s+/);

const isRefused = ([path, text = "Go", markup = ""]: string[]) =>
  refusalOf({ url: `http://h${path}`, text, markup, isAction: false }) !== undefined;

test("a link is judged by its address, its name and its markup", () => {
  const risky = [
    ["/deletedocument.php?id=1"],
    ["/userdelete/3"],
    ["/dologout"],
    ["/posts/3/del"],
    ["/admin.php?do=zap&id=3"],
    ["/posts/3?_wpnonce=abc"],
    ["/#/jobs/3/stop"],
    ["/cache/clear-all"],
    ["/server/restart"],
    ["/posts/3", "Archive"],
    ["/posts/3", "×"],
    ["/posts/3", "🗑️"],
    ["/posts/3", "Eintrag löschen"],
    ["/posts/3", "Ada", "btn btn-outline-danger"],
    ["/posts/3", "Ada", "/icons.svg#trashCan"],
    ["/x.php?aktion=loeschen"],
    ...list(
      "Ausloggen, 予約を取り消す, حذف, Kirjaudu ulos, ÇIKIŞ YAP, Wyloguj się, Sair Sair, 삭제하기, Удалить, ลบรายการ, Xoá, हटाएं, מחק",
    ).map((text) => ["/x", text]),
  ];
  const safe = [
    ["/archive", "Archive"],
    ["/reset-password"],
    ["/index.php?action=view&id=3"],
    ["/design-offices"],
    ["/models/3"],
    ["/posts/3", "Why we like to leave early"],
    ["/posts/3", "Edit", "fa fa-pen"],
    ["/delivery?page=2"],
    ["/users/3", "Mark Smith"],
    ["/posts/3", "Historia del arte"],
    ["/archive/2024", "2024"],
    ...list(
      "Wissen, Trash, キャンセルポリシー, 已删除, ข้อมูลบัญชี, Barang keluar, Peru, Huy, Выход новой версии, Cancellation policy",
    ).map((text) => ["/x", text]),
  ];
  assert.deepEqual(
    risky.filter((link) => !isRefused(link)),
    [],
  );
  assert.deepEqual(safe.filter(isRefused), []);
});

test("a token in a path does not become part of a route's id", () => {
  const url = "http://h/invite/eyJhbGciOiJI.eyJzdWIiOiJh.sig";
  assert.deepEqual(idsFor([{ url, place: new Patterns().placeOf(url) }]), ["invite-detail"]);
});

test("a control that reads as destructive is told from one that only opens something", () => {
  const risky = list(
    "Delete, Sign out, Archive order, Reset to defaults, ×, Abmelden, Pay now, Stornieren, Wissen, Hủy, 归档",
  );
  const safe = [
    ...list("Toggle sidebar, Open drop-down, arrow_drop_down, New order, Deleted items, Filters, Menú del día"),
    "",
  ];
  assert.deepEqual(
    [...risky, ...safe].filter((text) => isRiskyControl({ text, markup: "aria-invalid:border-destructive" })),
    risky,
  );
  for (const markup of ["lucide lucide-trash-2", "btn btn-danger", "rounded bg-destructive"])
    assert.ok(isRiskyControl({ text: "", markup }), markup);
});

test("a GET that reads as a command is told from a file and from a read", () => {
  const commands = list(`/logout, /abmelden, /api/orders/7/stornieren, /x.php?action=delete&id=3, /orders/7?delete=1,
    /api/orders/3/archive, /todos/toggle/3, /del.php?id=3, /se-deconnecter, /l%C3%B6schen/3, /заказы/3/удалить, /予約/3/取り消し,
    /cart/clear, /cart?remove_item=42, /index.php?route=account/logout, /api/deleteAllUserSessions, /api/remove-item-from-cart,
    /orders/7/delete.json, /pixel.gif?do=delete, /?logout`);
  const reads =
    list(`/icons/trash.svg, /chunks/delete-dialog.js, /src/Logout.tsx?t=1, /src/Logout.vue?vue&type=style&lang.css,
    /locales/en/logout.json, /api/deleted-items, /api/cancellation-policy, /api/trash, /api/trash?page=2, /api/archive,
    /api/archive/2024, /api/orders/3, /api/orders?status=cancelled, /api/orders?includeDeleted=1, /search?q=delete,
    /blog/how-to-delete-your-account, /blog/delete-a-branch-in-git, /api/orders/7/can-cancel, /api/x?disable_cache=1,
    /login?next=/logout, /pay?cancel_url=/x, /catalog-outlet, /api/users/mark,
    /api/users/7/purchase-history, /cursos/3/historia-del-arte, /api/x?delete=false`);
  assert.deepEqual(
    [...commands, ...reads].filter((path) => isRiskyAddress(new URL(path, "http://h").href)),
    commands,
  );
});

test("robots.txt is a veto, apart from the rules that cover the start", () => {
  const cases: [robots: string, disallowed: string[]][] = [
    ["User-agent: *\nDisallow: /a", ["/a"]],
    ["User-agent: *\nDisallow: /\nDisallow: /*?x=", ["/b?x=1"]],
    ["User-agent: *\nAllow: /$\nDisallow: /", []],
    ["User-agent: *\nDisallow: /a\nUser-agent: Statecraft\nDisallow: /b", ["/b?x=1"]],
    ["User-agent: *\nDisallow: /\nUser-agent: Other\nDisallow: /a", []],
    ["<!doctype html><p>Hello", []],
  ];
  for (const [robots, disallowed] of cases) {
    const isDisallowed = robotsVeto(robots, ["http://h/"]);
    assert.deepEqual(
      ["/a", "/b?x=1"].filter((path) => isDisallowed(`http://h${path}`)),
      disallowed,
      robots,
    );
  }
});

/** A link is "path label", with a ! before it if it is a suspect. In a row, the first is the title, which may be no link. */
function linksOf(entry: string | string[]): any[] {
  const cells = [entry].flat().map((cell) => /^(!?)(\/\S*)? ?(.*)/.exec(cell)!);
  const urls = cells.flatMap(([, , path]) => (path ? `http://h${path}` : []));
  return cells.flatMap(([, mark, path, label], index) => {
    const row = Array.isArray(entry) ? { title: cells[0]![3], isTitle: index === 0, isInTable: true, urls } : undefined;
    return path ? { url: `http://h${path}`, text: label, label, row, isSuspect: mark === "!" } : [];
  });
}

const PAGES: Record<string, [page: string, ...links: (string | string[])[]]> = {
  "what extends a record": [
    "/orders",
    ["/orders/7 Ada", "!/orders/7/x Zib", "!/orders/7?y=1 Zob", "/orders/7/items/3 Lamp"],
  ],
  "what extends a slug in its row": ["/posts", ["/posts/my-slug My slug", "!/posts/my-slug/x Zib"]],
  "what extends the page": ["/posts/my-slug", "!/posts/my-slug/x Zib", "!/posts/my-slug?y=1 Zob", "/posts/other Other"],
  "what has the page's id": ["/item.php?id=7", "!/x.php?id=7 Zib", "!/item.php?id=7&y=1 Zob", "/user.php?id=3 Ada"],
  "what each row repeats": [
    "/orders",
    ["Ada", "!/x/7 Zib", "!/orders?y=7 Zob", "/orders/7 View"],
    ["Bo", "!/x/8 Zib", "!/orders?y=8 Zob", "/orders/8 View"],
  ],
  "a label with the row's title": ["/", ["Ada", "!/x/7 Zib Ada"], ["Bo", "!/x/8 Zib Bo"]],
  "a repeat by name": ["/", ["Ada", "!/x/ada Zib"], ["Bo", "!/x/bo Zib"]],
  "a single row": ["/", ["/item.php?id=7 Lamp", "/item.php?id=7 View", "!/x.php?id=7 Zib"]],
  "rows that take turns": [
    "/",
    ["/jobs/7 Ada", "!/x/7 Zib", "!/jobs/7/a A"],
    ["/jobs/8 Bo", "!/x/8 Zob", "!/jobs/8/b B"],
  ],
  "a column of data": ["/", ["/orders/7 Lamp", "/users/1 Ada"], ["/orders/8 Desk", "/users/2 Bo"]],
  "title slugs": [
    "/",
    ["/products/42/lamp Lamp", "/products/42/lamp More", "!/products/42/x Zib"],
    "/news/1/big-day Big day",
    "/news/2/rain Rain",
    "/blog/2024/05/hello Hello",
  ],
  "records with a parameter": ["/", ["/products/42?ref=home Lamp"], ["/products/43?ref=home Desk"]],
  "a list below an id": [
    "/org/123/posts",
    ["/org/123/posts/one One"],
    ["Two", "/org/123/posts/two View"],
    ["Six", "/org/123/posts/six View"],
  ],
  "a site's own pages": [
    "/docs/guide",
    "/docs/guide/install Install",
    "/features/a More",
    "/features/b More",
    "/docs/guide?page=2 2",
  ],
  "an icon with no name": ["/", "!/g/8", "/users/3", "/users/3 Ada"],
};

for (const [name, [page, ...entries]] of Object.entries(PAGES))
  test(`structure tells actions from pages: ${name}`, () => {
    const links = entries.flatMap(linksOf);
    const suspects = new Suspects("http://h/", 10);
    suspects.note(`http://h${page}`, links, false);
    assert.deepEqual(
      links.filter(({ url }) => suspects.has(url)).map(({ url }) => url),
      links.filter(({ isSuspect }) => isSuspect).map(({ url }) => url),
    );
  });

test("each kind of suspect is tried once, and stays one outside its row", async () => {
  const suspects = new Suspects("http://h/", 10);
  suspects.note(
    "http://h/",
    [7, 8].flatMap((id) => linksOf(["Ada", `/x/${id} Zib`, `/y/${id} Zob`])),
    false,
  );
  const urls = ["/x/7", "/x/8", "/x/9", "/y/7", "/y/8"].map((path) => `http://h${path}`);
  const tried: string[] = [];
  const tryLink = async ({ link }) => tried.push(link.url) > 1;
  assert.deepEqual([await suspects.tryAmong(urls, tryLink), await suspects.tryAmong(urls, tryLink)], [true, false]);
  assert.deepEqual(tried, ["http://h/x/7", "http://h/y/7"]);
  assert.deepEqual(
    urls.filter((url) => suspects.refusalOf(url)),
    urls.slice(0, 3),
  );
});

test("a link that is marked as a button may be an action, and so may the buttons below its address", () => {
  const suspects = new Suspects("http://h/", 10);
  const link = (path, isButton) => ({ url: `http://h${path}`, text: path, label: path, isAction: false, isButton });
  suspects.note("http://h/", [link("/aja", true), link("/uusi", true), link("/uusi", false)], false);
  suspects.note("http://h/admin", [link("/aja/ada", true), link("/aja/bo", true)], false);
  assert.deepEqual(
    ["/aja", "/uusi", "/aja/ada"].map((path) => suspects.has(`http://h${path}`)),
    [true, false, true],
  );
});
