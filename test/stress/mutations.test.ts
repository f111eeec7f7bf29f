import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { serve } from "../support/app.js";
import { project } from "../support/project.js";
import { APP, handler, OLD_DEFECTS } from "./mutations/app.js";
import { BUGS } from "./mutations/bugs.js";
import { apply, type Edit, type Sources } from "./mutations/edit.js";
import { HARMLESS } from "./mutations/harmless.js";

/** A folder that keeps the project of each wrong verdict, with its report and pictures. */
const KEEP = process.env.MUTATIONS_KEEP;

/** A branch with a server of its own, as a preview deployment has. It starts from the files of `from`. */
async function checkOut(t, sources: Sources, from?: { dir: string }) {
  const { url } = await serve(t, { "*": handler(sources) });
  const branch = project(t);
  if (from) fs.cpSync(from.dir, branch.dir, { recursive: true });
  return branch.configure({ baseURL: url, ...JSON.parse(sources["config.json"]!) });
}

test("the gate fails for each edit that adds a bug, and for no harmless one", { concurrency: 2 }, async (t) => {
  const scanned = await checkOut(t, APP);
  const first = await scanned.scan();
  for (const check of OLD_DEFECTS) assert.ok(first.stderr.includes(check), `No ${check} in:\n${first.stderr}`);

  async function approve(...flags: string[]) {
    const base = project(t);
    fs.cpSync(scanned.dir, base.dir, { recursive: true });
    const approval = await base.run(["approve", ...flags]);
    assert.equal(approval.code, 0, approval.stderr);
    const unedited = await checkOut(t, APP, base);
    const { code, stderr } = await unedited.run(["scan", "--fail-on-new"]);
    assert.equal(code, 0, `The unedited app fails the gate:\n${stderr}`);
    return base;
  }
  const [findings, pictures] = await Promise.all([approve("--findings"), approve()]);

  const judge = (kind: string, edit: Edit, expected: number) =>
    t.test(`${kind} (${edit.gate}): ${edit.name}`, async (subtest) => {
      const branch = await checkOut(subtest, apply(APP, edit), { findings, pictures }[edit.gate]);
      const { code, stderr } = await branch.run(["scan", "--fail-on-new"]);
      if (KEEP && code !== expected)
        fs.cpSync(branch.dir, path.join(KEEP, edit.name.replaceAll(/\W+/g, "-")), { recursive: true });
      assert.equal(code, expected, `Exit ${code}, not ${expected}:\n${stderr}`);
    });
  await Promise.all([
    ...BUGS.map((edit) => judge("bug", edit, 1)),
    ...HARMLESS.map((edit) => judge("harmless", edit, 0)),
  ]);
});
