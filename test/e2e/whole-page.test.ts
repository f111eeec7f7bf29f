import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { createLogger, createServer } from "vite";
import { json, serve } from "../support/app.js";
import { assertFailed, assertPassed, casesProject, project, ROOT } from "../support/project.js";
import { ITEMS, javascript, later, script, showsProject } from "../support/shows.js";

const FLUSH = "<style>body, h1, p { margin: 0 }</style>";
const COLORS = { "255,255,255": "white", "255,0,0": "red", "0,255,0": "green", "0,0,255": "blue", "255,0,255": "mask" };
const block = (style, more = "") => `<div style="${style}" ${more}></div>`;

/** The colours down one column of a picture, each with its height. */
function column({ data, width, height }, x) {
  const runs: [string, number][] = [];
  for (let y = 0; y < height; y++) {
    const rgb = data.subarray((y * width + x) * 4, (y * width + x) * 4 + 3).join();
    if (runs.at(-1)?.[0] === rgb) runs.at(-1)![1]++;
    else runs.push([rgb, 1]);
  }
  return runs.map(([rgb, rows]) => `${COLORS[rgb] ?? rgb} ${rows}`).join(", ");
}

test("fullPage shows what scrolling would, each bar once, and leaves the window as it is", async (t) => {
  const app = await serve(t, {
    "/bars": `${FLUSH}<h1>Shop</h1>${block("position: fixed; inset: 0 0 auto; height: 40px; background: red")}${block("height: 363px")}
      ${block("position: sticky; top: 40px; height: 20px; background: lime")}${block("height: 100px")}${block("height: 30px", 'class="ad"')}
      ${block("height: 450px")}${block("position: fixed; inset: auto 0 0; height: 50px; background: blue")}
      <script>onresize = () => (document.body.style.background = "black")</script>`,
    "/panel": `${FLUSH}<main style="position: fixed; inset: 0 0 20px; overflow: auto"><h1 style="height: 100vh">Welcome</h1>
      ${block("height: 400px; background: lime; content-visibility: auto")}</main>${block("position: fixed; inset: auto 0 0; height: 20px; background: blue")}`,
    "/virtual": `${FLUSH}<h1 style="position: absolute">Rows</h1><main id="rows" style="position: relative; height: 2000px"></main><script>
      (onscroll = () => rows.innerHTML = [...Array(40).keys()].filter((n) => n * 50 > scrollY - 60 && n * 50 < scrollY + innerHeight)
        .map((n) => '<p style="position: absolute; left: 200px; right: 0; height: 50px; background: lime; top:' + n * 50 + 'px">').join(""))()</script>`,
    "/inner": `${FLUSH}<h1 style="height: 400px">Log</h1><div id="log" style="height: 200px; overflow: auto">${block("height: 900px")}</div>`,
  });
  const site = casesProject(
    t,
    app.url,
    { bars: { mask: [".ad"] }, panel: {}, virtual: {}, inner: {} },
    { fullPage: true },
  );
  const { cells, report } = await site.scan();
  assertPassed(...report.executions);
  assert.match(
    column(site.picture(cells.bars), 390),
    /^red 40, white \d+, green 20, white 100, mask 30, white 400, blue 50$/,
  );
  assert.equal(column(site.picture(cells.panel), 390), "white 300, green 400, blue 20");
  assert.equal(column(site.picture(cells.virtual), 390), "green 2000");
  assert.match(cells.inner.warnings[0], /#log scrolls by itself/);
});

test("what is below an unrolled panel is judged where the picture has it", async (t) => {
  const shell = (
    footer,
  ) => `${FLUSH}<main style="height: 250px; overflow: auto">${"<p>Terms of the sale, in full</p>".repeat(40)}</main>
    <footer style="height: 50px">${footer}</footer>`;
  const app = await serve(t, {
    "/fine": shell('Read them <button style="height: 40px; background: #cde; border: 0">Accept</button>'),
    "/faint": shell('<span style="color: #fefefe">Read them</span>'),
  });
  const site = casesProject(t, app.url, { fine: {}, faint: {} }, { fullPage: true });
  const { cells } = await site.scan();
  assert.deepEqual(cells.fine.findings, []);
  const [{ check, box }, ...others] = cells.faint.findings;
  assert.deepEqual([check, others], ["invisible-text", []]);
  assert.ok(box.y >= site.picture(cells.faint).height - 50);
});

test("frames are checked, what did not load is named, and neither a reload nor a worker slips through", async (t) => {
  let loads = 0;
  const app = await serve(t, {
    "/framed": '<h1>Board</h1><iframe title="Total" srcdoc="<p>Total: NaN</p>"></iframe>',
    "/styled":
      '<link rel="stylesheet" href="/gone.css"><style>@font-face { font-family: Brand; src: url(/gone.woff2) }</style><h1 style="font-family: Brand">Hi</h1>',
    "/warming": script('show("…"); (await (await fetch("/api/cold")).json()) ? location.reload() : show("Warm")'),
    "/api/cold": (request, response) => later(300, json(++loads === 1))(request, response),
    "/working": script(`new Worker("/worker.js").onmessage = ({ data }) => document.body.append(data);
      show((await (await fetch("/api/items/1")).json()).map(({ name }) => name).join() || "No items")`),
    "/worker.js": javascript('fetch("/api/items/2").then((response) => response.text()).then(postMessage)'),
    "/api/items/1": later(300, json(ITEMS)),
    "/api/items/2": json(ITEMS),
  });
  const { cells } = await showsProject(t, app.url, {
    framed: {},
    styled: {},
    warming: { shows: /Warm/ },
    working: { derive: "empty" },
    mocked: { path: "/working", mocks: [{ url: "/api/items/2", json: "Mocked" }], shows: /Mocked/ },
  }).scan();
  assertPassed(cells.framed, cells.styled, cells.warming, cells.mocked);
  assert.match(cells.framed.findings[0].message, /"NaN".*in the frame/);
  assert.match(cells.styled.warnings.join(), /font "Brand" did not load.*stylesheet .*gone\.css did not load/);
  assertFailed(cells.working, "MOCK_UNUSED", /items\/2 stayed real/);
});

test("a change is captured again, and a page that is never the same twice is called unsteady", async (t) => {
  const pages = {
    "/ticket": `<h1>Ticket</h1><p id="code"></p><script>code.append(Math.random())</script>`,
    "/title": "<h1>Old</h1>",
  };
  const site = casesProject(t, (await serve(t, pages)).url, { ticket: {}, title: {} });
  await site.scan();
  await site.run(["approve"]);
  pages["/title"] = "<h1>New</h1>";
  const { cells } = await site.scan();
  for (const cell of [cells.ticket, cells.title]) assertFailed(cell, "VISUAL_CHANGE", /differs from its baseline/);
  assert.deepEqual(cells.title.findings, []);
  const [{ check, message, box }] = cells.ticket.findings;
  assert.deepEqual([check, box.y > 50, box.height < 30], ["unsteady", true, true]);
  assert.match(message, /mask: \["#code"\]/);
});

test("a font that a script loads is in the picture, and a zoomed-out page is whole", async (t) => {
  // Playwright ships a font of icons, whose glyphs no other font has.
  const folder = path.join(ROOT, "node_modules/playwright-core/lib/vite/traceViewer");
  const font = fs.readFileSync(
    path.join(
      folder,
      fs.readdirSync(folder).find((name) => name.endsWith(".ttf"))!,
    ),
  );
  const app = await serve(t, {
    "/icons.ttf": later(700, (_, response) => response.end(font)),
    "/scripted": `<h1 style="font-family: Icons">\uea60</h1>
      <script>new FontFace("Icons", "url(/icons.ttf)").load().then((face) => document.fonts.add(face))</script>`,
    "/styled":
      '<style>@font-face { font-family: Icons; src: url(/icons.ttf) }</style><h1 style="font-family: Icons">\uea60</h1>',
    "/zoomed": `${FLUSH}<h1 style="height: 980px">Wide</h1>${block("height: 980px; background: lime")}`,
  });
  const site = showsProject(t, app.url, {
    scripted: { ready: "h1" },
    styled: {},
    zoomed: { fullPage: true, context: { isMobile: true } },
  });
  const { cells, report } = await site.scan();
  assertPassed(...report.executions);
  assert.ok(site.picture(cells.scripted).data.equals(site.picture(cells.styled).data));
  assert.match(column(site.picture(cells.zoomed), 390), /^white (399|40[01]), ([\d,]+ 1, )?green (399|40[01])$/);
});

test("a cold Vite server that reloads the page costs no cell", async (t) => {
  const site = project(t, {
    "index.html": '<main>Loading…</main><script type="module" src="/main.js"></script>',
    // Vite finds an import that it cannot read ahead only once the page asks for it, and then reloads.
    "main.js": `import early from "early"; const name = "/late.js";
      document.querySelector("main").innerText = early + (await import(/* @vite-ignore */ name)).default;`,
    "late.js": 'export { default } from "late";',
    "node_modules/early/index.js": 'module.exports = "Warm ";',
    "node_modules/late/index.js": 'module.exports = "at last";',
  });
  const logged: string[] = [];
  const customLogger = { ...createLogger("silent"), info: (text) => void logged.push(text) };
  const vite = await createServer({
    root: site.dir,
    configFile: false,
    customLogger,
    server: { host: "127.0.0.1", port: 0 },
  });
  t.after(() => vite.close());
  await vite.listen();
  const { cells } = await showsProject(t, vite.resolvedUrls!.local[0], {
    home: { path: "/", shows: /Warm at last/ },
  }).scan();
  assertPassed(cells.home);
  assert.match(logged.join(), /optimized/);
});
