import assert from "node:assert/strict";
import { test } from "node:test";
import { refusalOf } from "../../src/shared/safety.js";
import { idFor } from "../../src/pipeline/discover/routes/links.js";
import { Patterns } from "../../src/pipeline/discover/routes/patterns.js";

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
  ];
  assert.deepEqual(
    risky.filter((link) => !isRefused(link)),
    [],
  );
  assert.deepEqual(safe.filter(isRefused), []);
});

test("a token in a path does not become part of a route's id", () => {
  assert.equal(idFor(new Patterns().of("http://h/invite/eyJhbGciOiJI.eyJzdWIiOiJh.sig"), new Set()), "invite-detail");
});
