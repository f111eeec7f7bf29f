import assert from "node:assert/strict";
import { test } from "node:test";
import { crawl } from "../../src/pipeline/discover/routes/crawl.js";
import { refusalOf } from "../../src/shared/safety/links.js";
import { parseSitemap } from "../../workers/probe/sitemap.js";
import { observed } from "../support/probes.js";

/** `pageAt` gives a page's `answers`, `texts`, `parts`, `labels` and `heading`. A link is its path, or has one. */
async function crawlFrom(homeLinks, pageAt: (path: string) => any) {
  const visited: string[] = [];
  const links = homeLinks.map((link) => ({
    text: "Open",
    isAction: false,
    ...link,
    url: `http://h${link.path ?? link}`,
  }));
  const probe = async (path) => {
    visited.push(path);
    const url = `http://h${path}`;
    const {
      answers = {},
      texts = [],
      ...outline
    } = path === "/" ? { links, parts: ["body>ul"], heading: "Home" } : pageAt(path);
    return {
      url,
      failures: [],
      diagnostics: { navigationStatus: 200 },
      output: observed(answers, texts, { url, ...outline }),
    } as any;
  };
  const { routes, leftOut } = await crawl("http://h/", 20, { probe, tryLink: async () => true });
  return { routes: routes.slice(1).map(({ id, path }) => `${id} ${path}`), leftOut, visited };
}

const inMenu = (path) => ({ path, isInMenu: true });

test("addresses fall into patterns with readable ids", async () => {
  const paths = [
    "/orders/17",
    "/orders/18",
    "/#/orders/cus-10/edit",
    "/blog/one-post",
    "/blog/two-posts",
    "/blog/new",
    "/settings/a",
    "/settings/b",
    "/settings/c",
    "/con",
  ];
  const { routes } = await crawlFrom(paths, () => ({ parts: ["body>h1"] }));
  assert.deepEqual(routes.map((route) => route.split(" ")[0]).toSorted(), [
    "blog-detail",
    "blog-new",
    "con-page",
    "orders-detail",
    "orders-detail-edit",
    "settings-a",
    "settings-b",
    "settings-c",
  ]);
});

test("an id is the same in any order, and one from another script is the same with or without other routes", async () => {
  const alike =
    "/会社概要 /製品 /café /cafe /a/b /a-b /a_b /A/b /a/b.html /a?view=b /a /home /con /con/page /x/7 /x/detail";
  const paths = alike.split(" ").map(encodeURI);
  const idsOf = async (links) =>
    (await crawlFrom(links.map(inMenu), (path) => ({ parts: [`body>${path}`], heading: path }))).routes.toSorted();
  const together = await idsOf(paths);
  assert.equal(new Set(["home", ...together.map((route) => route.split(" ")[0])]).size, paths.length + 1);
  assert.deepEqual(await idsOf(paths.toReversed()), together);
  for (const path of paths.slice(0, 2)) assert.ok(together.includes((await idsOf([path]))[0]!));
  assert.deepEqual(await idsOf(["/about-us.html"]), ["about-us /about-us.html"]);
  for (const route of ["a-b /a/b", "cafe /cafe", "x-detail /x/7"]) assert.ok(together.includes(route), route);
});

test("pages that ask for their record by name are one route, and most of them need no visit", async () => {
  const names = ["alpha", "beta", "@acme/gamma", "delta", "omega"];
  const { routes, leftOut, visited } = await crawlFrom(
    names.map((name) => `/pkg/${name}`),
    (path) => ({
      answers: { [`GET /api${path}`]: { title: `About ${path}` } },
      texts: [`About ${path}`],
      parts: ["body>h1"],
    }),
  );
  assert.deepEqual(routes, ["pkg-detail /pkg/alpha"]);
  assert.equal(leftOut.get("/pkg/@acme/gamma"), "It is like /pkg/alpha");
  assert.ok(!visited.includes("/pkg/omega"));
});

test("siblings that are built or labelled differently stay apart, whatever their parent is called", async () => {
  const paths = ["/permissions/roles", "/permissions/users", "/permissions/groups"];
  const asking = (path) => ({
    answers: { [`GET /api${path}`]: [{ id: 1 }] },
    parts: ["body>table"],
    labels: [`Column of ${path.length}${path[13]}`],
  });
  assert.equal((await crawlFrom(paths, asking)).routes.length, 3);
  assert.equal((await crawlFrom(paths, (path) => ({ parts: [`body>${path}`] }))).routes.length, 3);
  assert.equal((await crawlFrom(paths.map(inMenu), () => ({ parts: ["body>h1"] }))).routes.length, 3);
});

test("lists in a menu are sections, even where they are built and asked for alike", async () => {
  const listing = (path) => ({
    answers: { [`GET /api${path}`]: [{ name: "Desk lamp" }] },
    texts: ["Desk lamp"],
    parts: ["body>table"],
  });
  const paths = ["/http/routers", "/http/services", "/tcp/routers"];
  assert.equal((await crawlFrom(paths.map(inMenu), listing)).routes.length, 3);
  const labelled = (path) => ({ ...listing(path), labels: ["Name", "Status", path.length > 13 ? "Servers" : "Rule"] });
  assert.equal((await crawlFrom(paths, labelled)).routes.length, 3);
});

test("a query that picks a page makes a route, and one that filters does not", async () => {
  const { routes, leftOut } = await crawlFrom(
    [
      "/?page=about",
      "/?page=team",
      "/orders",
      "/orders?sort=name",
      "/orders?sort=date",
      "/orders?page=2",
      "/orders?tab=open",
    ],
    (path) =>
      path.startsWith("/orders")
        ? { answers: { "GET /api/orders": [{ id: 1 }] }, parts: ["body>table"], heading: "Orders" }
        : { parts: ["body>h1"], heading: path.slice(7) },
  );
  assert.deepEqual(routes, ["orders /orders", "about /?page=about", "team /?page=team"]);
  assert.deepEqual([...leftOut.values()], Array(4).fill("It is like /orders"));
});

test("a link that a user can reach is the sample, and a page without its record is none", async () => {
  const { routes, leftOut } = await crawlFrom(
    [{ path: "/view/1", isHidden: true }, "/view/undefined", "/view/2", "/view/3", { path: "/help", isHidden: true }],
    (path) => ({ answers: { [`GET /api${path}`]: path === "/view/2" ? { raw: { status: 404 } } : {} } }),
  );
  assert.deepEqual(routes, ["view-detail /view/3", "help /help"]);
  assert.equal(leftOut.get("/view/2"), "Its own record answered 404.");
  assert.equal(leftOut.get("/view/undefined"), "Its address lacks a value.");
});

test("risky links are refused", () => {
  const isRefused = ([path, text = ""]: string[]) =>
    refusalOf({ url: `http://h${path}`, text, isAction: false }) !== undefined;
  assert.ok(
    [["/logout"], ["/users/sign_out"], ["/a?action=deleteUser"], ["/x", "Log out"], ["/a.pdf"]].every(isRefused),
  );
  assert.ok(![["/catalog-outlet"], ["/deleted-items"], ["/blog"]].some(isRefused));
});

test("a sitemap is read as its specification has it", () => {
  const urlset = `<?xml version="1.0"?><s:urlset xmlns:s="x"><!-- <url><loc>https://a/old</loc></url> -->
    <s:url><s:loc> https://a/it&apos;s?a=1&amp;b=&#233; </s:loc><image:image><image:loc>https://a/p.png</image:loc></image:image></s:url>
    <s:url><s:loc><![CDATA[https://a/b]]></s:loc></s:url><s:url><s:loc>https://a/cut`;
  assert.deepEqual(parseSitemap(urlset).pages, ["https://a/it's?a=1&b=é", "https://a/b"]);
  assert.deepEqual(parseSitemap("<sitemapindex><sitemap><loc>https://a/s.xml</loc></sitemap></sitemapindex>"), {
    pages: [],
    sitemaps: ["https://a/s.xml"],
  });
  for (const text of [
    "https://a/b\r\n",
    '<feed><entry><link href="https://a/b"/></entry></feed>',
    "<rss><item><link>https://a/b</link></item></rss>",
  ])
    assert.deepEqual(parseSitemap(text).pages, ["https://a/b"]);
  assert.deepEqual(parseSitemap("<!doctype html><p>Not & found<br></p>").pages, []);
});
