import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "../../support/app.js";
import { launch } from "../../support/browser.js";
import { built } from "../../support/project.js";
import { FOUR_CELLS, STYLE } from "../../support/sharing.js";

const { installScript } = await built("workers/session/page-runtime.js");

const MARKUP = `${STYLE}<style>#box, #art, #field, svg { width: 50% } [data-theme=dark] #box { width: 40% }</style>
  <div id="box" tabindex="0">Text that is long enough to wrap in a narrow window <span class="wide">Wide</span></div>
  <img id="art" alt="" src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 4 3'/>"><input id="field">
  <svg id="drawing"><rect id="shape" width="50%" height="9"/><text id="label" x="50%">Label</text></svg>
  <script>
    const range = new Range();
    range.selectNodeContents(box);
    const owners = { window, document, screen, orientation: screen.orientation, visualViewport, navigator, range,
      root: document.documentElement, body: document.body, box, art, field, drawing, shape, label, length: shape.width.baseVal,
      size: matchMedia("(min-width: 600px)"), scheme: matchMedia("(prefers-color-scheme: dark)") };
    /** Every getter, and every method that needs no argument and is named as a question. */
    function listReads() {
      return Object.entries(owners).flatMap(([id, owner]) => {
        const names = [];
        for (const name in owner) names.push(name);
        return names.filter((name) => !/^on/.test(name)).map((name) => id + "." + name);
      });
    }
    function read(path) {
      const [id, name] = path.split(".");
      try {
        const value = owners[id][name];
        const isQuestion = typeof value === "function" && value.length === 0 && /^(get|check|has|is)[A-Z]/.test(name);
        const answer = isQuestion ? value.call(owners[id]) : value;
        answer?.catch?.(() => {});
        if (answer instanceof SVGRect || answer instanceof SVGMatrix) return [answer.x, answer.width, answer.e].join();
        return answer instanceof Node || answer === window ? "" : JSON.stringify(answer instanceof NamedNodeMap ? [...answer].map((each) => each.value) : answer);
      } catch {
        return "";
      }
    }
  </script>`;

test("whatever the browser tells a script that differs between cells is watched", async (t) => {
  const app = await serve(t, { "*": MARKUP });
  const browser = await launch(t);
  const { narrow, wide } = FOUR_CELLS.viewports;
  async function open(viewport, theme) {
    const page = await browser.newPage({ viewport, colorScheme: theme });
    const sharedThemes = { attributes: ["data-theme"], classes: [] };
    const lists = { hide: [], css: [], mockClues: [], localStorage: {}, sessionStorage: {} };
    await page.addInitScript(
      installScript("page", { ...lists, origin: app.url, theme: { id: theme }, sharedThemes, firstPace: "steady" }),
    );
    await page.goto(app.url);
    return page;
  }
  const readAll = async (viewport, theme): Promise<Record<string, string>> =>
    (await open(viewport, theme)).evaluate("Object.fromEntries(listReads().map((path) => [path, read(path)]))");
  const [first, again, other] = [
    await readAll(narrow, "light"),
    await readAll(narrow, "light"),
    await readAll(wide, "dark"),
  ];
  // Times differ between any two loads.
  const differing = Object.keys(first).filter(
    (path) => first[path] === again[path] && first[path] !== other[path] && !/lastModified|performance/.test(path),
  );
  assert.ok(differing.length > 40, differing.join());

  const missed: string[] = [];
  const page = await open(narrow, "light");
  const call = (code) => page.evaluate<any>(`window[Symbol.for("statecraft")].${code}`);
  for (const path of differing) {
    await Promise.all([page.setViewportSize(narrow), page.emulateMedia({ colorScheme: "light" })]);
    await page.reload();
    await page.evaluate(`read(${JSON.stringify(path)})`);
    const dependence = await call("holdLoad()");
    await call("leaveCell()");
    await Promise.all([page.setViewportSize(wide), page.emulateMedia({ colorScheme: "dark" })]);
    const stale = await call(`enterCell({ id: "dark" }, ${JSON.stringify(wide)})`);
    if (!stale && !dependence.size && !dependence.theme) missed.push(path);
  }
  assert.deepEqual(missed, []);
});
