import assert from "node:assert/strict";
import { assertPassed, casesProject, project } from "./project.js";

/** Like casesProject, and each case's `shows` is asserted against the page's text right after the screenshot. */
export function showsProject(t, baseURL, cases, config = {}) {
  const withHooks = Object.entries<any>(cases).map(([id, { shows, hooks, ...state }]) => {
    const check =
      shows && `async assert({ page }) { assert.match(await page.evaluate("document.body.innerText"), ${shows}); }`;
    return [id, { ...state, hooks: [hooks, check].filter(Boolean).join(",") }];
  });
  return casesProject(t, baseURL, Object.fromEntries(withHooks), config);
}

/** A page whose module script has `show(text)` and `sleep(ms)`. */
export const script = (code) => `<main></main><script type="module">
  const show = (text) => (document.querySelector("main").innerText = text);
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  ${code}</script>`;

export const later = (ms, handler) => (request, response) => void setTimeout(() => handler(request, response), ms);

export const javascript = (code) => (_, response) =>
  response.writeHead(200, { "content-type": "text/javascript" }).end(code);

export const ITEMS = [{ id: 1, name: "Desk lamp" }];

/** A page that loads a list from `url`, after running `first`. */
export const list = (url, first = "") =>
  script(`show("Loading…"); ${first}
    try { show((await (await fetch("${url}")).json()).map((item) => item.name).join() || "No items"); } catch { show("Failed"); }`);

/** Derives each state in `shows` on each path, and asserts the page's text against that state's pattern. */
export function derivingProject(t, baseURL, paths: string[], shows: Record<string, RegExp>, config = {}) {
  const patterns = Object.entries(shows).map(([state, pattern]) => `"${state}": ${pattern}`);
  const states = Object.keys(shows).map((derive) => ({ id: derive, derive, setup: "shows.mts" }));
  return project(t, {
    "shows.mts": `import assert from "node:assert"; const shows = { ${patterns.join()} };
      export default { async assert({ page, state }) { assert.match(await page.evaluate("document.body.innerText"), shows[state.id]); } };`,
  }).configure({ baseURL, routes: paths.map((path) => ({ id: path.slice(1), path, states })), ...config });
}

/** Every cell passed with no finding, and no state was skipped. */
export function assertAllShown({ executions, skipped }) {
  assertPassed(...executions);
  assert.deepEqual(skipped, []);
  assert.deepEqual(
    executions.flatMap(({ routeId, findings }) => findings.map(({ message }) => `${routeId}: ${message}`)),
    [],
  );
}
