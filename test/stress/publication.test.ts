import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Staging } from "../../src/output/staging.js";
import { serve } from "../support/app.js";
import { assertRefused, casesProject, FAULTY_FS, POSIX_ONLY, project, ROOT, start, until } from "../support/project.js";

const JSON_REPORT = ".statecraft/report/statecraft.json";
const HTML_REPORT = ".statecraft/report/index.html";
const TIDY = [".gitignore", "artifacts", "report"];
// The signpost comes after the first publication, and is no part of a set.
const entriesOf = (site) => site.list(".statecraft").filter((name) => name !== "open-the-report.html");
const USER_FILES = { ".statecraft/report/notes.txt": "mine", ".statecraft/artifacts/home/notes.txt": "mine" };
const OLD_SET = {
  [JSON_REPORT]: "old",
  [HTML_REPORT]: "old",
  ".statecraft/artifacts/home/old/a-light.png": "old",
  ...USER_FILES,
};

const publishNew = (site, env) =>
  start(process.execPath, [path.join(ROOT, "test/support/publish-set.mjs"), "new"], {
    cwd: site.dir,
    env: { ...FAULTY_FS, ...env },
  }).done;

function assertNeverMixed(site) {
  if (!site.exists(JSON_REPORT)) return assert.ok(!site.exists(HTML_REPORT));
  const label = site.read(JSON_REPORT);
  assert.deepEqual(site.list(".statecraft/artifacts/home"), [label, "notes.txt"].toSorted());
  if (site.exists(HTML_REPORT)) assert.equal(site.read(HTML_REPORT), label);
}

async function recoverToOneSet(site) {
  assertNeverMixed(site);
  await (await Staging.open(site.dir)).close();
  assertNeverMixed(site);
  assert.deepEqual(entriesOf(site), TIDY);
  for (const file of Object.keys(USER_FILES)) assert.equal(site.read(file), "mine");
  return site.read(HTML_REPORT);
}

for (const [name, fault] of Object.entries({
  "fails once": { FAULT: "EIO" },
  "fails from then on": { FAULT: "EIO", FAULT_STAYS: "1" },
  "is killed": { FAULT: "kill" },
})) {
  test(`publication ${name} at each file operation in turn, and one whole set is left`, async (t) => {
    const survivors = new Set();
    for (let at = 1; ; at++) {
      const site = project(t, OLD_SET);
      const { code, stderr } = await publishNew(site, { ...fault, FAULT_AT: String(at) });
      if (!stderr.includes("fault injected")) break;
      if (name === "fails once") assert.equal(site.read(HTML_REPORT), code === 0 ? "new" : "old", `operation ${at}`);
      survivors.add(await recoverToOneSet(site));
    }
    assert.deepEqual([...survivors], ["old", "new"]);
  });
}

test("recovery itself is killed at each file operation in turn, and the old set still comes back", async (t) => {
  for (let at = 1, isRecovered = false; !isRecovered; at++) {
    const site = project(t, OLD_SET);
    await publishNew(site, { FAULT: "kill", FAULT_ON: "^unlink .*publishing" });
    const abandoned = site.list(".statecraft").find((entry) => entry.startsWith(".lock"));
    await publishNew(site, { FAULT: "kill", FAULT_AT: String(at) });
    isRecovered = !site.exists(`.statecraft/${abandoned}`);
    assert.equal(await recoverToOneSet(site), "old");
  }
});

test("a full disk, no permission and a failed rollback each exit 2, name the path, and lose nothing", async (t) => {
  const app = await serve(t);
  const site = casesProject(t, app.url, { home: {} }).write(OLD_SET);
  const scanWith = (FAULT, FAULT_ON) => site.run(["scan"], { ...FAULTY_FS, FAULT, FAULT_ON });
  for (const [code, operation, message] of [
    ["ENOSPC", "^writeFile .*png$", /small-light\.png[^]*Free some disk space/],
    ["ENOSPC", "^writeFile .*index.html$", /index\.html[^]*Free some disk space/],
    ["EACCES", "^mkdir .*lock", /\.statecraft.*EACCES/],
    ["EACCES", "^rename .*new/index.html .*report/index.html$", /index\.html/],
  ]) {
    assertRefused(await scanWith(code, operation), "OUTPUT_FAILED", message);
    assert.equal(site.read(HTML_REPORT), "old");
    assert.deepEqual(entriesOf(site), TIDY);
  }
  assertRefused(await scanWith("EIO", "^rename .*report/index.html$"), "RECOVERY_FAILED", /\.lock-.*scan again/);
  app.stop();
  assertRefused(await site.run(["scan"]), "APP_UNREACHABLE", new RegExp(app.url));
  assert.equal(site.read(HTML_REPORT), "old");
  assertNeverMixed(site);
});

test("a symlink or non-file at an output path is refused, and nothing outside is touched", POSIX_ONLY, async (t) => {
  const app = await serve(t);
  const outside = project(t, { "keep.txt": "keep" });
  const files = [".gitignore", "report/index.html", "report/statecraft.json", "artifacts/home/success/small-light.png"];
  for (const target of [".", "report", "artifacts", "artifacts/home", ...files]) {
    for (const kind of ["link", "wrong kind"]) {
      const site = casesProject(t, app.url, { home: {} });
      const place = site.path(`.statecraft/${target}`);
      const isFile = files.includes(target);
      fs.mkdirSync(path.dirname(place), { recursive: true });
      if (kind === "link") fs.symlinkSync(outside.path(isFile ? "keep.txt" : "."), place);
      else if (isFile) fs.mkdirSync(place);
      else fs.writeFileSync(place, "");
      assertRefused(await site.run(["scan"]), "OUTPUT_UNSAFE", /symbolic link|is not a|is a file where/);
    }
  }
  assert.deepEqual([outside.list("."), outside.read("keep.txt")], [["keep.txt"], "keep"]);
});

const WAITS =
  'async assert() { fs.writeFileSync("waiting", ""); while (!fs.existsSync("go")) await new Promise((r) => setTimeout(r, 20)); }';

test("a second scan names the owner and leaves it unharmed", async (t) => {
  const app = await serve(t);
  const site = casesProject(t, app.url, { home: { hooks: WAITS } });
  const first = site.start(["scan"]);
  await until(() => site.exists("waiting"));
  assertRefused(await site.run(["scan"]), "SCAN_LOCKED", new RegExp(`process ${first.child.pid} `));
  site.write({ go: "" });
  assert.equal((await first.done).code, 0);
});

test("of scans that start at the same moment, exactly one gets the lock", async (t) => {
  const { dir } = project(t);
  const outcomes = await Promise.allSettled([1, 2, 3, 4].map(() => Staging.open(dir)));
  const winners = outcomes.filter((outcome) => outcome.status === "fulfilled");
  assert.equal(winners.length, 1);
  await winners[0]!.value.close();
});

test("after SIGKILL the next scan sweeps up, even if the pid is in use again or the lock is from elsewhere", async (t) => {
  const app = await serve(t);
  const site = casesProject(t, app.url, { home: { hooks: WAITS } }).write({
    "tmp/keep": "",
    ".statecraft/mine.txt": "",
  });
  const env = { TMPDIR: site.path("tmp"), TEMP: site.path("tmp") };
  const killed = site.start(["scan"], env);
  await until(() => site.exists("waiting"));
  killed.child.kill("SIGKILL");
  await killed.done;
  const lock = site.list(".statecraft").find((entry) => entry.startsWith(".lock"))!;
  fs.renameSync(site.path(`.statecraft/${lock}`), site.path(`.statecraft/${lock.replace(/\d+/, String(process.pid))}`));
  site.write({ go: "", ".statecraft/.lock-1-1-00000000-00000000/held": "" });
  assert.equal((await site.scan([], env)).code, 0);
  assert.deepEqual(entriesOf(site), [...TIDY, "mine.txt"].toSorted());
  assert.deepEqual(
    site.list("tmp").filter((entry) => entry.startsWith("playwright")),
    [],
  );
});

test("approve is killed at each file operation in turn, and the baselines are all old or all new", async (t) => {
  const site = casesProject(t, (await serve(t)).url, { a: {}, b: {} });
  await site.scan();
  const { openBaselines } = await import("../../src/baselines/store.js");
  const files = ["a", "b"].map((id) => `statecraft/baselines/${process.platform}/${id}/success/small-light.png`);
  const survivors = new Set();
  for (let at = 1; ; at++) {
    site.write(Object.fromEntries(files.map((file) => [file, "old"])));
    const { stderr } = await site.run(["approve"], {
      ...FAULTY_FS,
      FAULT: "kill",
      FAULT_IN: "baselines",
      FAULT_AT: String(at),
    });
    if (!stderr.includes("fault injected")) break;
    await openBaselines(site.dir);
    const [first, second] = files.map((file) => site.read(file) === "old");
    assert.deepEqual([first, site.list("statecraft")], [second, ["baselines"]], `operation ${at}`);
    survivors.add(first);
  }
  assert.deepEqual([...survivors], [true, false]);
});
