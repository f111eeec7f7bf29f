import { casesProject } from "./project.js";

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
