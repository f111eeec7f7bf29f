import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { splitArguments } from "../../src/github/action.js";
import { annotationsOf, toWorkflowCommand } from "../../src/github/annotations.js";
import { renderMessage } from "../../src/github/message.js";
import { inWorkspace } from "../../src/github/workspace.js";
import { plain } from "../../src/shared/plain-text.js";
import { ACTION } from "../support/action-runner.js";
import { commandsIn } from "../support/github.js";
import { execution, finishedScan } from "../support/scans.js";

const FOLDERS = { workspace: path.resolve("/repo"), cwd: path.resolve("/repo/apps/web") };
const OUTCOME = { exitCode: 1, name: "", commit: "abc", runURL: "https://example.com/run", reportURL: undefined };

test("arguments are split at spaces and quotes, and nothing is expanded", () => {
  for (const [text, args] of [
    [" \n", []],
    ["--a\n  --b=1\t2", ["--a", "--b=1", "2"]],
    [`--hide="a b" '[x="y"]' "it's" ''`, ["--hide=a b", '[x="y"]', "it's", ""]],
    ["$HOME `id` * ~ ; C:\\app\\a.mts '$&'", ["$HOME", "`id`", "*", "~", ";", "C:\\app\\a.mts", "$&"]],
  ] as const)
    assert.deepEqual(splitArguments(text), args);
  for (const text of ['a "b', "it's", `"a" '`]) assert.throws(() => splitArguments(text), /never closed/);
});

test("no script of the action has an expression, and one step has the token", () => {
  const { steps } = ACTION.runs;
  assert.deepEqual(
    steps.filter(({ run }) => run?.includes("${{")),
    [],
  );
  const [holder, ...others] = steps.filter((step) => /token/i.test(JSON.stringify(step)));
  assert.deepEqual(others, []);
  assert.match(holder.run, /statecraft github --/);
});

test("files are named from the workspace, also on Windows", () => {
  const windows = { workspace: "D:\\a\\repo", cwd: "d:\\a\\repo\\apps\\web" };
  for (const [file, expected] of [
    ["src/a.tsx", "apps/web/src/a.tsx"],
    ["../../packages/ui/b.tsx", "packages/ui/b.tsx"],
    ["../../..dots/c.tsx", "..dots/c.tsx"],
    ["../../../outside.tsx", undefined],
  ] as const) {
    assert.equal(inWorkspace(file, FOLDERS), expected);
    assert.equal(inWorkspace(file, windows, path.win32), expected);
  }
  assert.equal(inWorkspace("C:\\other\\a.tsx", windows, path.win32), undefined);
});

test("any text comes out of a workflow command as it went in", () => {
  const text = "a,line=9::b %0A 100% \r\n::stop-commands::x";
  const command = toWorkflowCommand({ level: "error", title: text, message: text, file: text, line: 2 });
  assert.deepEqual(commandsIn(command), [{ command: "error", title: text, message: text, file: text, line: "2" }]);
});

test("the terminal's text is no command after any kind of space", () => {
  for (const space of ["", " \t", "\u00a0", "\u3000", "\u2028", "\u0085", "a\r", "a\n\u2003"]) {
    const text = `${space}::error::x\ny ##[error]z`;
    assert.equal(commandsIn(text).length, 2);
    assert.deepEqual(commandsIn(plain(text)), []);
  }
});

test("known causes never crowd out new ones, and those with a line come first", () => {
  const scan = finishedScan([execution("home")]);
  const cause = (id, level, status, more = {}) => ({
    id,
    level,
    status,
    symptoms: [{ label: "overflow", message: id }],
    cells: ["home/success small light"],
    ...more,
  });
  const source = { file: "a.tsx", line: 1 };
  const many = (prefix, level, status, more) =>
    Array.from({ length: 12 }, (_, index) => cause(prefix + index, level, status, more));
  scan.report.causes = [
    ...many("known", "warn", "known", { source }),
    ...many("nowhere", "fail", "new", { source: { file: "../../../outside.tsx", line: 1 } }),
    cause("css", "fail", "new", { source: { file: "a.vue" }, rule: { selector: "p", file: "a.css", line: 4 } }),
    cause("warned", "warn", "new", { source }),
    cause("placeless", "warn", "new"),
    cause("slight", "warn", "new", { source, folded: true }),
    cause("note", "note", undefined, { source }),
  ];
  assert.deepEqual(
    annotationsOf(scan, FOLDERS).map(({ level, file, line }) => [level, file, line].join(" ").trim()),
    [
      "error apps/web/a.css 4",
      ...Array(8).fill("error"),
      "warning apps/web/a.tsx 1",
      ...Array(9).fill("notice apps/web/a.tsx 1"),
    ],
  );
});

test("the message fits a comment and keeps its link, however much there is to say", () => {
  const failures = (id) => [{ code: "ASSERTION_FAILED", message: id + "<".repeat(1900) }];
  const crowded = finishedScan(Array.from("abcdefghijklmnopqrst", (id) => execution(id, { failures: failures(id) })));
  const filtered = finishedScan([execution("a", { failures: failures("a") })], { configured: 2 });
  filtered.records.filters = "route a, ".repeat(9000);
  for (const scan of [crowded, filtered]) {
    const text = renderMessage({ ...OUTCOME, scan, reportURL: "https://example.com/a b>" });
    assert.ok(text.length < 65_000, String(text.length));
    assert.match(text, /^## Statecraft: ✕.*\n\n.*\[Open the report\]\(<https:\/\/example\.com\/a%20b%3E>\)/);
    assert.doesNotMatch(text, /\.statecraft/);
  }
});
