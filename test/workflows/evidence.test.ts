import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { json, redirect, serve } from "../support/app.js";
import { assertPassed, project } from "../support/project.js";
import { assertAllShown, derivingProject, ITEMS, list, script } from "../support/shows.js";

const text = (type, body) => (_, response) => response.writeHead(200, { "content-type": type }).end(body);

test("the shell and an oddly named session stay real, and text is data too", async (t) => {
  const boot = `const [cluster, principal] = await Promise.all([fetch("/api/cluster"), fetch("/api/principal")]);
    if (!principal.ok) { location.assign("/enter"); await sleep(1e6); }
    if (!cluster.ok) { show("500"); await sleep(1e6); }
    document.body.insertAdjacentHTML("afterbegin", "<nav>" + (await cluster.json())[0].name + "</nav>");`;
  const loading = (url, read) =>
    script(`${boot} show("Loading…"); const response = await fetch("${url}"); show(response.ok ? ${read} : "Failed")`);
  const app = await serve(t, {
    "/items": loading("/api/items", "(await response.json())[0].name"),
    "/notes": loading("/notes.md", "(await response.text()).slice(2)"),
    "/enter": '<input type="password">',
    "/api/cluster": json([{ name: "North cluster" }]),
    "/api/principal": json({ id: 7 }),
    "/api/items": json(ITEMS),
    "/notes.md": text("text/markdown", "# Release notes"),
  });
  const shows = { loading: /^North cluster\s+Loading…$/, error: /^North cluster\s+Failed$/ };
  // With another route to compare with, and with none.
  for (const paths of [["/items", "/notes"], ["/items"]]) {
    const { report } = await derivingProject(t, app.url, paths, shows).scan();
    assertAllShown(report);
    const evidence = report.requests!.filter(({ routeId }) => routeId === "items").map(({ reason }) => reason);
    assert.match(
      evidence.join("|"),
      paths.length > 1
        ? /^every route.*\|its list is on the screen\|every route/
        : /wait for it\|its list.*\|.*wait for it$/,
    );
  }
});

test("a derived cell shows its change, brought into view if need be, or says that it does not", async (t) => {
  const app = await serve(t, {
    "/dimmed": `<p>Orders</p><b id="icon">★</b>${script('fetch("/api/status").then((response) => response.ok || (icon.style.opacity = 0.5))')}`,
    "/silent": script(`show("Loading…"); const items = await (await fetch("/api/items")).json();
      show(items.length ? items[0].name : "No items"); if (!items.map) document.body.style.color = "gray";`),
    "/alert":
      script(`const response = await fetch("/api/items"); if (!response.ok) alert("Failed: " + {} + " token=Zq9abc");
      show(response.ok ? (await response.json())[0].name : "No items");`),
    "/below": `<h1 style="height:2000px">Items</h1>${list("/api/items")}`,
    "/gone": `<h1 style="height:2000px">Items</h1><h2>Latest</h2>${script('show((await (await fetch("/api/items")).json())[0].name)')}`,
    "/api/status": json({ ok: true }),
    "/api/items": json(ITEMS),
  });
  const route = (id, ...states) => ({ id, path: `/${id}`, states: states.map((derive) => ({ id: derive, derive })) });
  const site = project(t).configure({
    baseURL: app.url,
    routes: [
      route("dimmed", "error"),
      route("silent", "empty", "error"),
      route("alert", "error"),
      route("below", "long-content", "error"),
      route("gone", "loading"),
    ],
  });
  const { report } = await site.scan();
  assertPassed(...report.executions);
  const findings = report.executions.flatMap(({ routeId, findings }) =>
    findings.map(({ check, message }) => `${routeId} ${check} ${message}`),
  );
  assert.deepEqual(
    findings.map((line) => line.split(" ", 2).join(" ")),
    [
      "dimmed silent-failure",
      "dimmed state-not-shown",
      "silent silent-failure",
      "silent state-not-shown",
      "alert leaked-value",
    ],
  );
  assert.match(findings.join("\n"), /no text tells of the failure[^]*reads the same as "empty"[^]*\[object Object\]/);
  assert.deepEqual(report.executions[3]!.diagnostics.dialogs, ["Failed: [object Object] token=[REDACTED]"]);
  assert.doesNotMatch(site.read(".statecraft/report/index.html"), /Zq9/);
});

test("routes are told by their pages, and sitemaps are found through robots.txt, redirects, indexes and gzip", async (t) => {
  const detail = script(`const { title } = await (await fetch("/api" + location.pathname)).json(); show(title)`);
  const app = await serve(t, {
    "/": `<h1>Home</h1><a hidden href="/view/undefined">Open</a> <a href="/pkg/alpha">Alpha</a> <a href="/pkg/beta">Beta</a>
      <a href="/pkg/@acme/gamma">Gamma</a> <a href="/?page=about">About</a> <a href="/?page=team">Team</a>
      <script>if (location.search) document.body.innerHTML = "<h1>" + location.search.slice(6) + "</h1>"</script>`,
    "/robots.txt": text("text/plain", "User-agent: *\r\nSITEMAP: https://shop.example/old.xml\r\n"),
    "/old.xml": redirect("https://shop.example/index.xml"),
    "/index.xml": text(
      "text/xml",
      "<sitemapindex><sitemap><loc>https://shop.example/a.xml.gz</loc></sitemap></sitemapindex>",
    ),
    "/a.xml.gz": text(
      "application/gzip",
      gzipSync("<urlset><url><loc>https://shop.example/r&amp;d</loc></url></urlset>"),
    ),
    "/r&d": "<h1>Research</h1>",
    "/pkg/alpha": detail,
    "/pkg/beta": detail,
    "/pkg/@acme/gamma": detail,
    "*": (request, response) =>
      json({ title: `About ${request.url}` }, request.url!.startsWith("/api") ? 200 : 404)(request, response),
  });
  const { stdout, stderr } = await project(t).run([
    "scan",
    app.url,
    "--list",
    "--state",
    "success",
    "--viewport",
    "mobile",
    "--theme",
    "light",
  ]);
  assert.deepEqual(stdout.match(/^[\w-]+/gm)!.toSorted(), ["about", "home", "pkg-detail", "r-d", "team"]);
  assert.match(stderr, /@acme\/gamma\n.*like \/pkg\/alpha/);
  assert.ok(!app.requests.includes("/view/undefined"));
});

test("templates, synchronous requests, long polls and what is not implemented do not get in the data's way", async (t) => {
  const app = await serve(t, {
    "/items": `<script>const xhr = new XMLHttpRequest(); xhr.open("GET", "/api/labels", false); xhr.send();</script>
      ${script(`fetch("/api/events"); fetch("/api/upgrade"); const view = await (await fetch("/list.ejs")).text();
        const paint = (text) => show(view.replace(/<.*>/, text)); paint("Loading…");
        const response = await fetch("/api/items"); paint(response.ok ? (await response.json())[0].name : "Failed");`)}`,
    "/list.ejs": text("text/plain", "All our items: <%= items %>"),
    "/api/labels": json([{ name: "All our items" }]),
    "/api/events": () => {},
    "/api/upgrade": json({}, 501),
    "/api/items": json(ITEMS),
  });
  const shows = { loading: /^All our items: Loading…$/, error: /^All our items: Failed$/ };
  const config = { timeouts: { readiness: 4000 }, checks: { "data-failed": "off" } };
  assertAllShown((await derivingProject(t, app.url, ["/items"], shows, config).scan()).report);
});
