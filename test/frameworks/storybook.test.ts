import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { lookup } from "mrmime";
import { unpackTexts } from "../../src/report/picture-texts.js";
import { serve } from "../support/app.js";
import { assertPassed, project, ROOT, start } from "../support/project.js";
import { REACT_STORIES, VUE_STORIES } from "./story-apps.js";

const TOOLS = path.join(ROOT, "test/frameworks/tools/storybook");
const STORYBOOK = path.join(TOOLS, "node_modules/storybook/dist/bin/dispatcher.js");
const OFFLINE = { STORYBOOK_DISABLE_TELEMETRY: "1", CI: "1" };
const NEEDS_NODE_22 = { skip: Number.parseInt(process.versions.node) < 22 && "Storybook needs Node 22." };
const SHOWN = {
  plain: "Ada",
  loaded: "Loaded",
  played: "Clicked",
  mocked: "Mocked",
  waiting: "Loading…",
  refused: "Refused",
};

function assertStories(site, { cells, report }) {
  const traits = JSON.parse(site.read(".statecraft/report/records.json")).cells;
  for (const [id, text] of Object.entries(SHOWN))
    assert.equal(unpackTexts(traits[`card/${id} small dark`].texts)[0]![0], text);
  const { throws, "play-fails": playFails, ...rest } = cells;
  assertPassed(...Object.values(rest));
  assert.deepEqual(
    [cells.pinned, cells["own-size"], cells.plain].map((cell) => site.picture(cell).width),
    [896, 200, 400],
  );
  assert.deepEqual(site.pixel(cells.blank), [17, 17, 17]);
  const causes = report.causes.map(({ cells: [name], symptoms: [root], storyFile }) => {
    assert.match(storyFile, /^src\/Card\.stories\.js/);
    return `${name.split(" ")[0]} ${root.label}`;
  });
  assert.deepEqual(causes.toSorted(), [
    "card/no-name leaked-value",
    "card/play-fails STORY_FAILED",
    "card/throws STORY_FAILED",
  ]);
  assert.match(throws.failures[0].message, /No card today/);
  assert.match(playFails.failures[0].message, /play function failed.*expected 'one' to be 'two'/);
  assert.deepEqual(report.leftOut, [{ path: "card--skipped", reason: 'It is tagged "!test".' }]);
}

for (const [name, files] of Object.entries({ React: REACT_STORIES, Vue: VUE_STORIES })) {
  test(`the stories of a running and of a built Storybook, with ${name}`, NEEDS_NODE_22, async (t) => {
    const worker = fs.readFileSync(path.join(TOOLS, "node_modules/msw/lib/mockServiceWorker.js"));
    const site = project(t, { ...files, "public/mockServiceWorker.js": worker }, path.join(TOOLS, ".fixture-"));
    const free = await serve(t);
    free.stop();
    const command = `"${process.execPath}" "${STORYBOOK}" dev --ci --no-version-updates -h 127.0.0.1 -p ${free.port}`;
    site.configure({
      storybook: free.url,
      themes: [{ id: "dark", globals: { theme: "night" } }],
      webServer: { command, url: `${free.url}/index.json`, env: OFFLINE, timeout: 120_000 },
    });
    const running = await site.scan();
    assertStories(site, running);
    assert.match(running.cells["no-name"].findings[0].source.file, /^src\/Card\.(jsx|vue)$/);

    const build = await start(process.execPath, [STORYBOOK, "build"], { cwd: site.dir, env: OFFLINE }).done;
    assert.equal(build.code, 0, build.stdout + build.stderr);
    const { url } = await serve(t, {
      "*": (request, response) => {
        const file = site.path(`storybook-static${request.url!.split("?")[0]}`);
        if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return response.writeHead(404).end();
        response.writeHead(200, { "content-type": lookup(file) ?? "text/plain" }).end(fs.readFileSync(file));
      },
    });
    site.configure({ storybook: url, themes: [{ id: "dark", globals: { theme: "night" } }] });
    const built = await site.scan([`${url}/?path=/story/card--plain`, "--config", "statecraft.config.mts"]);
    assertStories(site, built);
    assert.match(built.cells["no-name"].findings[0].source.file, /Card\.stories/);
  });
}
