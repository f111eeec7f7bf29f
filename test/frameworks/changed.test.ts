import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { EXAMPLE_FOLDER, startExample } from "../../scripts/example-server.js";
import { serve } from "../support/app.js";
import { captured, substanceOf } from "../support/changed.js";
import { project, start, until } from "../support/project.js";
import { pagesApp, pageSource } from "./pages-app.js";

const NEXT = path.join(EXAMPLE_FOLDER, "node_modules/next/dist/bin/next");
const env = { NEXT_TELEMETRY_DISABLED: "1" };

test("on a Vite dev server, --changed captures only the page that was edited", async (t) => {
  const site = await pagesApp(t);
  await site.scan();
  site.write({ "src/pages/page-3.jsx": pageSource("Total: NaN") });
  const edited = await site.scan(["--changed"]);
  assert.deepEqual(captured(edited), ["page-3/success small light"], edited.stderr);
  assert.deepEqual(captured(await site.scan(["--changed"])), []);
  const expected = substanceOf(site);
  await site.scan();
  assert.deepEqual(substanceOf(site), expected);
});

/** A copy of the example, which can be edited, built and served again on one port. */
async function exampleCopy(t) {
  let server;
  const stop = () => server && (server.child.kill("SIGKILL"), server.done);
  t.after(stop);
  const site = project(t, {}, path.join(EXAMPLE_FOLDER, ".fixture-"));
  for (const name of fs.readdirSync(EXAMPLE_FOLDER).filter((each) => !/^\.|^node_modules$|^package-lock/.test(each)))
    fs.cpSync(path.join(EXAMPLE_FOLDER, name), site.path(name), { recursive: true });
  const edit = (file, from, to) => {
    assert.ok(site.read(file).includes(from), from);
    site.write({ [file]: site.read(file).replace(from, to) });
  };
  edit("next.config.ts", "import.meta.dirname", JSON.stringify(EXAMPLE_FOLDER));
  const free = await serve(t);
  free.stop();
  async function deploy() {
    await stop();
    const build = await start(process.execPath, [NEXT, "build"], { cwd: site.dir, env }).done;
    assert.equal(build.code, 0, build.stdout + build.stderr);
    server = start(process.execPath, [NEXT, "start", "-H", "127.0.0.1", "-p", String(free.port)], {
      cwd: site.dir,
      env,
    });
    await until(() => server.output.stdout.includes("Ready"));
  }
  await deploy();
  return { site, edit, deploy, url: free.url };
}

test("two builds of the example", async (t) => {
  const { site, edit, deploy, url } = await exampleCopy(t);
  const args = ["--config", "statecraft.declared.config.mts", "--base-url", url, "--theme", "dark"];
  await site.scan(args);

  await t.test("a shared load gives the pictures of a load a cell", async () => {
    const expected = substanceOf(site).pictures;
    await site.scan([...args, "--isolation", "state"]);
    assert.deepEqual(substanceOf(site).pictures, expected);
    assert.equal(site.report().executions.filter(({ load }) => load?.shared).length, 15);
    await site.scan(args);
  });

  await t.test("--changed carries all after a rebuild, and gives a whole scan's report after an edit", async () => {
    await deploy();
    const rebuilt = await site.scan([...args, "--changed"]);
    assert.deepEqual(captured(rebuilt), [], rebuilt.stderr);
    edit("components/order-table.tsx", ">Customer<", ">Buyer<");
    await deploy();
    const edited = await site.scan([...args, "--changed"]);
    assert.ok(captured(edited).includes("orders/success desktop dark"));
    t.diagnostic(`Captured ${captured(edited).length} of 30 cells.`);
    const expected = substanceOf(site);
    await site.scan(args);
    assert.deepEqual(substanceOf(site), expected);
  });

  await t.test("--against gives one new cause for the one component that differs", async () => {
    const original = await startExample();
    t.after(() => original.stop());
    const { report, stderr } = await site.scan([...args, "--against", original.url]);
    const fresh = report.causes!.filter(({ status }) => status === "new");
    assert.deepEqual(
      fresh.map(({ before, after }) => [before, after]),
      [["Customer", "Buyer"]],
      stderr,
    );
    assert.equal(report.causes!.length, 3);
  });
});
