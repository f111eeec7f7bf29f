// Against a stand-in that speaks Storybook's channel. test/frameworks/ has the real one.
import assert from "node:assert/strict";
import { test } from "node:test";
import { json, redirect, serve } from "../support/app.js";
import { assertFailed, assertPassed, assertRefused, project } from "../support/project.js";

const FRAME = `<div id="storybook-root"></div><h1 id="error-message"></h1><script type="module">
  const bus = new EventTarget();
  window.__STORYBOOK_ADDONS_CHANNEL__ = { on: (name, listener) => bus.addEventListener(name, ({ detail }) => listener(detail)) };
  const emit = (name, detail) => bus.dispatchEvent(new CustomEvent(name, { detail }));
  const enter = (newPhase) => emit("storyRenderPhaseChanged", { newPhase });
  const finish = () => (enter("completed"), emit("storyRendered"), enter("finished"));
  const query = new URLSearchParams(location.search);
  const story = query.get("id").split("--")[1];
  const root = document.querySelector("div");
  emit("setGlobals", { globals: { theme: "light" } });
  if (query.get("globals") === "theme:!hex(00f)") document.body.style.background = "#00f";
  const phone = { styles: { width: "333px", height: "555px" } };
  emit("storyPrepared", { parameters: { viewport: story === "older" ? { defaultViewport: "phone", viewports: { phone } } : {} } });
  emit("globalsUpdated", { storyGlobals: story.endsWith("pinned") ? { viewport: { value: "mobile1", isRotated: true } } : {} });
  enter("rendering");
  const wide = '<div style="width: 900px; height: 9px; background: red"></div>';
  root.innerHTML = { "no-name": "<p>Hi, undefined</p>", masked: "<p>Hi, NaN</p>" + wide }[story] ?? "";
  if (story === "played") {
    enter("playing");
    finish();
    await new Promise((resolve) => setTimeout(resolve, 1600));
    document.body.style.background = "#0f0";
    enter("played");
  }
  if (story === "throws") emit("storyThrewException", new Error("No card today"));
  finish();
</script>`;

function indexOf(...ids) {
  const entry = (id) => ({
    id,
    type: id.endsWith("docs") ? "docs" : "story",
    importPath: "./src/Card.stories.tsx",
    tags: id.endsWith("skipped") ? ["dev"] : ["dev", "test"],
  });
  return json({ v: 5, entries: Object.fromEntries(ids.map((id) => [id, entry(id)])) });
}

test("a Storybook's stories are cells, each pictured once it has played", async (t) => {
  const ids = ["docs", "blank", "twin", "no-name", "masked", "played", "throws", "skipped"].map(
    (story) => `card--${story}`,
  );
  const pages: any = {
    "/ui/index.json": indexOf(...ids),
    "/ui/iframe.html": redirect("/ui/iframe"),
    "/ui/iframe": FRAME,
    "/ui/": `<script>window['REFS'] = {\n "icons": { "title": "Icons };", "url": "/icons" }\n};\nwindow['DOCS'] = {};</script>`,
  };
  const { url } = await serve(t, pages);
  const config = { storybook: `${url}/ui`, themes: [{ id: "blue", globals: { theme: "#00f" } }] };
  const site = project(t).configure({ ...config, stories: { "card/masked": { mask: ["p"] } } });
  const { cells, report, stderr } = await site.scan();
  assertPassed(cells.blank, cells.twin, cells.played, cells.masked);
  assertFailed(cells.throws, "STORY_FAILED", /No card today/);
  assert.deepEqual(
    [site.pixel(cells.blank), site.pixel(cells.played)],
    [
      [0, 0, 255],
      [0, 255, 0],
    ],
  );
  assert.deepEqual(
    report.causes!.map((cause) => cause.cells),
    [["card/throws small blue"], ["card/no-name small blue"]],
  );
  assert.deepEqual(cells["no-name"].findings[0].source, { file: "src/Card.stories.tsx" });
  assert.match(stderr, /Icons };\n.*another Storybook.* scan http:.*\/icons\n/);
  assert.match(stderr, /card--docs\n.*docs page[^]*card--skipped\n.*!test[^]*Story: src\/Card\.stories\.tsx/);

  await t.test("--prune removes the baselines of stories that are gone", async () => {
    await site.run(["approve"]);
    pages["/ui/index.json"] = indexOf("card--blank", "card--twin");
    site.configure({ ...config, themes: [...config.themes, { id: "typo", globals: { them: "dark" } }] });
    assertFailed((await site.scan()).cells.blank, "STORY_FAILED", /global "them".*Did you mean "theme"/);
    await site.run(["approve", "--prune"]);
    assert.deepEqual(site.list(`statecraft/baselines/${process.platform}/card`), ["blank", "twin"]);
  });

  await t.test("a URL needs no config, and has no limit of routes", async () => {
    pages["/ui/index.json"] = indexOf(...Array.from({ length: 25 }, (_, index) => `part-${index}--plain`));
    const bare = project(t);
    const { stdout } = await bare.run(["scan", `${url}/ui/?path=/story/part-1--plain`, "--list"]);
    assert.equal(stdout.trim().split("\n").length, 100);
    await bare.run(["init", `${url}/ui/index.html`]);
    assert.match(bare.read("statecraft.config.mts"), new RegExp(`storybook: "${url}/ui/"`));
    site.configure({ storybook: url });
    assertRefused(await site.run(["scan"]), "DISCOVERY_FAILED", /index\.json/);
  });
});

test("a story is drawn at the viewport that it pins, and a mode sets globals", async (t) => {
  const ids = ["pinned", "older", "free", "also-pinned"].map((story) => `card--${story}`);
  const { url } = await serve(t, { "/index.json": indexOf(...ids), "/iframe.html": FRAME, "/": "" });
  const site = project(t).configure({
    storybook: url,
    isolation: "state",
    viewports: { small: { width: 400, height: 300 }, wide: { width: 568, height: 320 } },
    stories: { "card/also-pinned": { viewports: ["small"] } },
    modes: [{ id: "blue", globals: { theme: "#00f" }, states: ["free"], viewports: ["small"] }],
  });
  const { executions } = (await site.scan()).report;
  assertPassed(...executions);
  const sizes = executions.map((cell) =>
    [cell.stateId, site.picture(cell).width, cell.viewport.height, site.pixel(cell)[0]].join(),
  );
  assert.deepEqual(sizes, [
    "pinned,568,320,255",
    "pinned,568,320,255",
    "older,333,555,255",
    "older,333,555,255",
    "free,400,300,255",
    "free,568,320,255",
    "free,400,300,0",
    "also-pinned,400,300,255",
  ]);
});
