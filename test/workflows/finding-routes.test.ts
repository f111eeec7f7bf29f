import assert from "node:assert/strict";
import { test } from "node:test";
import { json, never, serve } from "../support/app.js";
import { project } from "../support/project.js";
import { later } from "../support/shows.js";

const text = (body) => (_, response) => response.writeHead(200, { "content-type": "text/plain" }).end(body);

async function discover(t, url, config = {}) {
  const site = project(t).configure({ baseURL: url, routes: [{ id: "home", path: "/" }], ...config });
  const { stdout, stderr } = await site.run([
    "scan",
    url,
    "--config",
    "statecraft.config.mts",
    "--list",
    "--state",
    "success",
  ]);
  return {
    routes: stdout
      .split("\n")
      .flatMap((cell) => cell.split("/")[0] || [])
      .toSorted(),
    stderr,
  };
}

test("a slow sitemap is read, and one that cannot be is named", async (t) => {
  const { url } = await serve(t, {
    "/": "<h1>Home</h1>",
    "/unlinked": "<h2>Unlinked</h2>",
    "/robots.txt": text(["stuck", "broken", "gone"].map((name) => `Sitemap: /${name}.xml`).join("\n")),
    "/stuck.xml": never,
    "/broken.xml": json({}, 500),
    "/sitemap.xml": later(4500, text("https://example.com/unlinked")),
  });
  const { routes, stderr } = await discover(t, url);
  assert.deepEqual(routes, ["home", "unlinked"]);
  assert.match(stderr, /stuck\.xml .*timeouts\.readiness[^]*broken\.xml .*500[^]*gone\.xml .*not there/);
});

const APP = `<nav><button data-to="/asiakkaat">Asiakkaat</button> <button id="more">Lisää</button> <span id="sub"></span>
  <button id="save">Tee</button> <button onclick="fetch('/do/7')">Toimi</button></nav><main></main><script>
  const main = document.querySelector("main");
  const go = (path) => (history.pushState(0, "", path), show());
  addEventListener("popstate", show);
  addEventListener("click", ({ target }) => target.dataset.to && go(target.dataset.to));
  more.onclick = () => (sub.innerHTML = '<button data-to="/raportit">Raportit</button>');
  save.onclick = () => fetch("/do/save", { method: "POST" }).catch(() => {}).then(() => go("/tehty"));
  function show() {
    main.innerHTML = {
      "/": '<h1>Koti</h1><table>' + [1, 2, 3, 4].map((id) => '<tr><td><button onclick="location = \\'/do/' + id + '\\'">Zod</button><td>Tilaus ' + id).join("") + "</table>",
      "/asiakkaat": '<h2>Asiakkaat</h2><ul><li style="cursor: pointer" onclick="location = \\'/asiakkaat/7\\'">Ada</ul>',
    }[location.pathname] ?? "<h3>" + location.pathname + "</h3>";
    main.querySelectorAll("tr").forEach((row, index) => row.addEventListener("click", () => go("/tilaukset/" + (index + 1))));
  }
  show();
</script>`;

test("rows and menu items that navigate by a click handler are found, and nothing is written", async (t) => {
  const { url, requests } = await serve(t, { "*": APP });
  const { routes, stderr } = await discover(t, url, { writes: "allow" });
  assert.deepEqual(routes, ["asiakkaat", "asiakkaat-detail", "home", "raportit", "tilaukset-detail"]);
  assert.deepEqual(
    requests.filter((path) => /^\/(do|tehty)/.test(path)),
    [],
  );
  assert.match(stderr, /\/tehty\n.*made the page write/);
  assert.doesNotMatch(stderr, /Warning/);
});

test("a page with nothing of the kind is visited once", async (t) => {
  const page =
    "<h1>Home</h1><header><button>Theme</button></header><table><tr><td>One<tr><td>Two</table><button>Yes</button> <button>No</button>";
  const { url, requests } = await serve(t, { "/": page });
  await discover(t, url);
  assert.equal(requests.filter((path) => path === "/").length, 1);
});
