import assert from "node:assert/strict";
import { test } from "node:test";
import { html, serve } from "../support/app.js";
import { project } from "../support/project.js";

/** Takes the links that have `data-via`, each in the way of one kind of library. */
const ROUTER = `<script>addEventListener("click", async (event) => {
  const { href, dataset: { via } = {} } = event.target;
  if (!via) return;
  event.preventDefault();
  if (via === "turbo") await fetch(href);
  if (via === "next") await fetch(href + "?_rsc=1", { headers: { rsc: "1" } }).catch(() => location.assign(href));
  history.pushState({}, "", href);
  document.querySelector("main").innerHTML = "<h1>" + location.pathname + "</h1>";
  if (via === "post") fetch("/act/api", { method: "POST" });
  if (via === "get") new Image().src = "/act/7/stornieren";
})</script>`;

const orderRow = (id: number): string => `<tr><td><a href="/orders/${id}">Order of ${id * 3} lamps</a>
  <td><a href="/act.php?id=${id}">Zib</a> <a href="/orders/${id}/act-popup" target="_blank">Zab</a>
  ${["turbo", "post", "get"].map((via) => `<a data-via="${via}" href="/orders/${id}/act-${via}">Z${via}</a>`).join(" ")}
  <a data-via="router" href="/orders/${id}/act-word">حذف</a>
  <a data-via="router" href="/orders/${id}/history">Zub</a> <a data-via="next" href="/orders/${id}/notes">Zyb</a>`;

const card = (slug: string): string =>
  `<div class="x1f"><div><a href="/posts/${slug}">On ${slug}</a></div><div><a href="/posts/${slug}/act">Zob</a></div></div>`;

/** Gives the routes that discovery finds, what it says, and what reached an address with "act" in it. */
async function discover(t, home: string, ...flags: string[]) {
  const app = await serve(t, {
    "/": `<main>${home}</main>${ROUTER}`,
    "/robots.txt": (_, response) => response.end("User-agent: *\nDisallow: /\nDisallow: /act-hidden"),
    "/sitemap.xml": (_, response) => response.end("http://a.test/act-hidden/listed http://a.test/teams/5/about"),
    "*": (request, response) => response.writeHead(200, { "content-type": "text/html" }).end(html(request.url)),
  });
  const site = project(t);
  const { stderr } = await site.run(["init", app.url, ...flags]);
  const routes = [...site.read("statecraft.config.mts").matchAll(/path: "(.*?)"/g)].map(([, path]) => path!);
  return { routes: routes.toSorted(), stderr, acts: app.requests.filter((url) => url.includes("act")) };
}

test("discovery follows pages and what the router takes, and no link that acts", async (t) => {
  const { routes, stderr, acts } = await discover(
    t,
    `<nav><a href="/org/123/settings">Settings</a> <a href="/act-bye">Ausloggen</a></nav> <a href="/act-hidden">Zeb</a>
    <table>${orderRow(7)}${orderRow(8)}</table> <div>${card("one")}${card("two")}</div>
    <table><tr><td>Ada<td><nav><a href="/act/31">Zod</a></nav></table>
    <ul><li><a href="/products/42/blue-lamp">Blue lamp</a> 12 EUR</ul>`,
  );
  assert.deepEqual(acts, []);
  assert.deepEqual(routes, [
    "/",
    "/orders/7",
    "/orders/7/history",
    "/orders/7/notes",
    "/org/123/settings",
    "/posts/one",
    "/products/42/blue-lamp",
    "/teams/5/about",
  ]);
  assert.match(stderr, /\/act-hidden, \/act-hidden\/listed\n.*robots.txt.*name it as a route in a config/);
  assert.match(stderr, /\/act\/31.*\n.*may be an action.*name it as a route in a config/);
});

test("the links behind a row's menu are judged in the same way", async (t) => {
  const row = (id: number, name: string): string => `<tr><td>${name}<td><button aria-haspopup="menu"
    onclick="menu.innerHTML = itemsOf(${id})">More</button><td><button onclick="location = '/act/${id}'">Zod</button>
    <button onclick="new Image().src = '/act-word'">Stornieren</button>`;
  const { routes, acts } = await discover(
    t,
    `<table>${row(7, "Ada")}${row(8, "Bo")}</table><div id="menu" role="menu"></div><script>const itemsOf = (id) =>
      \`<a href="/act.php?id=\${id}">Zib</a> <a data-via="router" href="/orders/\${id}/history">Zub</a>\`</script>`,
    "--explore",
  );
  assert.deepEqual(acts, []);
  assert.deepEqual(routes, ["/", "/orders/7/history", "/teams/5/about"]);
});
