import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { findBrowser } from "../../src/engine/browser/find-browser.js";
import { json, serve } from "../support/app.js";
import {
  assertPassed,
  assertRefused,
  casesProject,
  POSIX_ONLY,
  project,
  ROOT,
  start,
  until,
} from "../support/project.js";
import { script, showsProject } from "../support/shows.js";

const timeless = (text) => text.replace(/("(generatedAt|durationMs|wallMs)": |time(stamp)?=)("[^"]*"|\d+)/g, "");

async function scanShard(site, part, name, args: string[] = []) {
  const result = await site.scan(["--shard", part, ...args]);
  fs.renameSync(site.path(".statecraft"), site.path(name));
  return result;
}

function artifacts(site) {
  const folder = site.path(".statecraft/artifacts");
  const files = fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".png"));
  return files.toSorted().map((file) => [file, fs.readFileSync(path.join(folder, file), "base64")]);
}

test("merged shards equal a whole scan", async (t) => {
  const pages = { "/a": "<h1>A</h1>", "/b": "<style>:root { color-scheme: light dark }</style><h1>B</h1>" };
  const routes = [
    { id: "a", path: "/a", states: [{ id: "success" }, { id: "empty" }] },
    { id: "b", path: "/b" },
  ];
  const config = { baseURL: (await serve(t, pages)).url, themes: ["light", "dark"], routes };
  const site = project(t).configure(config);
  await site.scan();
  await site.run(["approve"]);
  pages["/b"] += "<p>Changed</p>";
  const outputs = ["--junit", "junit.xml", "--markdown", "summary.md"];
  const snapshot = () => [
    [".statecraft/report/statecraft.json", "junit.xml", "summary.md"].map((file) => timeless(site.read(file))),
    artifacts(site),
  ];
  const whole = await site.scan(["--strict", ...outputs]);
  const expected = snapshot();
  assert.match(whole.stderr, /VISUAL_CHANGE "Changed"[^]*looks the same as/);

  const shards = [
    await scanShard(site, "1/3", "z é", ["--strict"]),
    await scanShard(site, "2/3", "007", ["--strict"]),
    await scanShard(site, "3/3", "m", ["--strict"]),
  ];
  assert.deepEqual(
    shards.map(({ report }) => report.executions.length),
    [2, 2, 2],
  );
  assert.match(shards[1].stderr, /Shard 2\/3: 2 of 6 cells/);
  const merged = await site.run(["merge", "m", "z é", "007/", "--json", ...outputs]);
  assert.equal(merged.code, 1, merged.stderr);
  assert.deepEqual(snapshot(), expected);
  assert.equal(merged.stdout, site.read(".statecraft/report/statecraft.json"));

  await t.test("a wrong set is refused, and the report stays", async () => {
    const merge = (...folders) => site.run(["merge", "z é", ...folders]);
    assertRefused(await merge("m"), "MERGE_REFUSED", /Missing: shard 2\/3/);
    if (process.platform !== "win32") {
      fs.renameSync(site.path("m/artifacts"), site.path("outside"));
      fs.symlinkSync(site.path("outside"), site.path("m/artifacts"));
      assertRefused(await merge("m", "007"), "REPORT_INVALID", /symbolic link/);
    }
    assert.deepEqual(snapshot(), expected);
    await scanShard(site, "3/3", "lax");
    assertRefused(await merge("lax", "007"), "MERGE_REFUSED", /other mocks, checks/);
  });
});

test("a shard may be empty, and shards of a discovered matrix must agree on it", async (t) => {
  const pages = { "/": "<h1>Home</h1>", "/new": "<h1>New</h1>" };
  const args = [(await serve(t, pages)).url, "--viewport", "mobile", "--theme", "light"];
  const site = project(t);
  assertRefused(await site.run(["scan", "--shard", "3/2", ...args]), "USAGE", /--shard 2\/5/);
  await scanShard(site, "1/2", "one", args);
  assert.deepEqual((await scanShard(site, "2/2", "two", args)).report.executions, []);
  assert.equal((await site.run(["merge", "one", "two"])).code, 0);
  assert.deepEqual([site.report().summary.passed, site.report().skipped!.length], [1, 4]);
  pages["/"] += '<a href="/new">New</a>';
  await scanShard(site, "2/2", "later", args);
  assertRefused(
    await site.run(["merge", "one", "later"]),
    "MERGE_REFUSED",
    /only the matrix of shard 2\/2 .* has new\/success[^]*discovers/,
  );
});

test("--connect uses a Playwright server, whose browser reaches localhost through the scan", POSIX_ONLY, async (t) => {
  const cli = path.join(ROOT, "node_modules/playwright/cli.js");
  const server = start(
    process.execPath,
    [cli, "run-server", "--host", "127.0.0.1", "--port", "0", "--path", "/hush-hush", "--unsafe"],
    {},
  );
  t.after(() => server.child.kill());
  await until(() => server.output.stdout.includes("ws://"));
  const options = { executablePath: await findBrowser({ headed: false }) };
  const endpoint = `${/ws:\S+/.exec(server.output.stdout)![0]}?launch-options=${encodeURIComponent(JSON.stringify(options))}`;
  const app = await serve(t, {
    "*": script('show(localStorage.seen ?? await (await fetch("/api")).json()); localStorage.seen = "Leaked"'),
    "/api": json("Real"),
  });
  const site = showsProject(t, app.url.replace("127.0.0.1", "localhost"), {
    a: { shows: /Real/ },
    b: { shows: /Real/ },
    c: { mocks: [{ url: "/api", json: "Mocked" }], shows: /Mocked/ },
  });
  const { report } = await site.scan(["--connect", endpoint, "--workers", "1"], {
    STATECRAFT_BROWSER: "no-local-browser",
  });
  assertPassed(...report.executions);
  assert.doesNotMatch(
    site.read(".statecraft/report/records.json") + site.read(".statecraft/report/index.html"),
    /hush-hush/,
  );

  server.child.kill();
  await server.done;
  const refused = await casesProject(t, app.url, { a: {} }).run(["scan", "--connect", endpoint]);
  assertRefused(refused, "CONNECT_FAILED", /ECONNREFUSED/);
  assert.doesNotMatch(refused.stderr, /hush-hush/);
});
