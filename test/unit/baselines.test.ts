import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { mock, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { manifestText } from "../../src/baselines/manifest.js";
import { readManifest } from "../../src/baselines/manifest.js";
import { isSpacer } from "../../src/baselines/mergeable-text.js";
import { findOrphans } from "../../src/baselines/prune.js";
import { changeBaselines, openBaselines, withBaselinesLocked } from "../../src/baselines/store.js";
import { renameWithRetries } from "../../src/shared/files.js";
import { project } from "../support/project.js";
import { fc } from "../support/properties.js";
import { assertThrown, finishedScan } from "../support/scans.js";

const LINUX = { platform: "linux", browser: "HeadlessChrome/156.0" };
const picture = (route) => `${route}/success/small-light.png`;
const manifestOf = (...routes) => new Map(routes.map((route) => [picture(route), LINUX]));

test("two branches that each approve something new rarely conflict in git, and merge into both", (t) => {
  const site = project(t);
  const base = manifestText(manifestOf("home"));
  let conflicts = 0;
  for (let pair = 0; pair < 100; pair++) {
    const [ours, theirs] = [[`new-${pair}`, `new-${pair}-detail`], [`newer-${pair}`]];
    site.write({
      base,
      "manifest.json": manifestText(manifestOf("home", ...ours), base),
      theirs: manifestText(manifestOf("home", ...theirs), base),
    });
    if (spawnSync("git", ["merge-file", "manifest.json", "base", "theirs"], { cwd: site.dir }).status !== 0)
      conflicts++;
    else assert.deepEqual(readManifest(site.dir), manifestOf("home", ...ours, ...theirs));
  }
  assert.ok(conflicts <= 5, `${conflicts} of 100 conflicted`);
});

test("any run of approvals and prunings leaves a manifest that holds exactly its pictures", () => {
  fc.assert(
    fc.property(fc.array(fc.subarray(["a", "b", "c", "d", "e"])), fc.boolean(), (rounds, hasCrlf) => {
      let text = "";
      for (const routes of rounds) {
        text = manifestText(manifestOf(...routes), hasCrlf ? text.replaceAll("\n", "\r\n") : text);
        const entries = Object.entries(JSON.parse(text).pictures).filter(([name]) => !isSpacer(name));
        assert.deepEqual(new Map(entries), manifestOf(...routes));
        assert.equal(manifestText(manifestOf(...routes), text), text);
      }
    }),
  );
});

test("a conflicted manifest is named, with what to do", async (t) => {
  const site = project(t, { "manifest.json": "{\n<<<<<<< HEAD\n=======\n>>>>>>> other\n}" });
  await assertThrown(() => readManifest(site.dir), "BASELINES_INVALID", /manifest\.json[^]*conflict.*either side/);
});

test("pruning spares what another config in the folder may need", async (t) => {
  const config = (...ids) =>
    `export default ${JSON.stringify({ baseURL: "http://127.0.0.1:1", viewports: { small: { width: 1, height: 1 } }, themes: ["light"], routes: ids.map((id) => ({ id, path: "/" })) })}`;
  const site = project(t, {
    "shop.mts": config("home"),
    "admin.mts": config("users", "shared"),
    "statecraft.docs.config.mts": config("docs"),
  });
  const owners = {
    home: "shop.mts",
    gone: "shop.mts",
    shared: "shop.mts",
    users: "admin.mts",
    theirs: "admin.mts",
    docs: undefined,
    old: undefined,
    url: "",
  };
  const manifest = new Map(
    Object.entries(owners).map(([route, owner]) => [picture(route), { ...LINUX, config: owner }]),
  );
  const pruned = async () =>
    (await findOrphans({ folder: "", pictures: [], manifest }, site.path("shop.mts"), finishedScan([]))).pruned;
  assert.deepEqual(await pruned(), ["gone", "old"].map(picture));
  site.write({ "unheard-of.mts": `${config("old")}; throw new Error("It must not be run.")` });
  assert.deepEqual(await pruned(), [picture("gone")]);
});

test("a scan that starts during an approval waits for it, and undoes nothing", async (t) => {
  const site = project(t, { [`statecraft/baselines/${picture("old")}`]: "old" });
  let opening;
  await withBaselinesLocked(site.dir, () =>
    changeBaselines(site.dir, async (copy) => {
      opening = openBaselines(site.dir);
      await sleep(300);
      fs.cpSync(`${copy}/old`, `${copy}/new`, { recursive: true });
    }),
  );
  assert.deepEqual((await opening).pictures.toSorted(), ["new", "old"].map(picture));
  assert.deepEqual(site.list("statecraft"), ["baselines"]);
});

test("a rename is tried again while another program holds the file", async (t) => {
  const site = project(t, { a: "content" });
  const rename = mock.method(fs.promises, "rename");
  t.after(() => rename.mock.restore());
  for (const [call, code] of ["EPERM", "EBUSY"].entries())
    rename.mock.mockImplementationOnce(() => Promise.reject(Object.assign(new Error(code), { code })), call);
  await renameWithRetries(site.path("a"), site.path("b"));
  await assert.rejects(renameWithRetries(site.path("a"), site.path("c")), { code: "ENOENT" });
  assert.deepEqual([site.list("."), rename.mock.callCount()], [["b"], 4]);
});
