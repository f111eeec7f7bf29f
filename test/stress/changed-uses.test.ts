import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { test } from "node:test";
import { serve, withCookie } from "../support/app.js";
import { capturedRoutes, onDay } from "../support/changed.js";
import { assertPassed, casesProject } from "../support/project.js";
import { javascript, script } from "../support/shows.js";

const QUIET = { checks: { "not-found": "off" } };

/** Scans three times. Gives the routes that the last one captured, after `change` and in the environment `after`. */
async function capturedAfter(site, before, after, change = () => {}) {
  assertPassed(...(await site.scan([], before)).report.executions);
  const same = await site.scan(["--changed"], before);
  assert.deepEqual(capturedRoutes(same), [], same.stderr);
  change();
  return capturedRoutes(await site.scan(["--changed"], after));
}

test("every way to read a variable counts, for the cells whose code read it", async (t) => {
  const { url } = await serve(t);
  const readers = {
    top: "const { PLAN } = process.env;",
    alias: 'const all = process.env; all["PL" + "AN"];',
    imported: 'import { env } from "node:process"; env.PLAN;',
    spread: "({ ...process.env });",
    typescript: 'import "./helper.mts";',
    module: 'import "./helper.mjs";',
    commonjs: 'import "./helper.cjs";',
  };
  const files = { ...readers, other: "process.env.OTHER;" };
  const cases = Object.keys(files).map((id) => [id, { setup: `./${id}.mts` }]);
  const site = casesProject(t, url, Object.fromEntries(cases), { ...QUIET, workers: 1 });
  for (const [id, code] of Object.entries(files)) site.write({ [`${id}.mts`]: `${code}\nexport default {};` });
  for (const type of ["mts", "mjs", "cjs"]) site.write({ [`helper.${type}`]: "const { PLAN } = process.env;" });
  assert.deepEqual(await capturedAfter(site, { PLAN: "free" }, { PLAN: "paid" }), Object.keys(readers));
});

test("a variable that the login read counts for the cells that are signed in", async (t) => {
  const { url } = await serve(t, { "*": withCookie(() => "sid=1; HttpOnly", "<h1>Hello</h1>") });
  const site = casesProject(t, url, { inside: {}, outside: { auth: false } }, { ...QUIET, auth: { setup: "in.mts" } });
  site.write({ "in.mts": 'const { ROLE } = process.env; export default ({ page }) => page.goto("/in");' });
  assert.deepEqual(await capturedAfter(site, { ROLE: "admin" }, { ROLE: "guest" }), ["inside"]);
});

test("the clock counts wherever it can have been read, unless it is frozen", async (t) => {
  const { url } = await serve(t, {
    "/called": script("show(Date().slice(0, 10))"),
    "/parts": script("show(new Intl.DateTimeFormat().formatToParts()[0].value)"),
    "/framed": '<h1>Framed</h1><iframe title="Day" src="/called"></iframe>',
    "/worker": script('new Worker("/day.js").onmessage = ({ data }) => show(data)'),
    "/day.js": javascript("postMessage(new Date().getDay())"),
    "*": "<h1>Hello</h1>",
  });
  const dated = { called: {}, parts: {}, framed: {}, worker: {}, hook: { hooks: "assert() { new Date(); }" } };
  const others = {
    frozen: { path: "/called", freeze: { time: "2026-01-01T12:00:00Z" } },
    driven: { hooks: 'async assert({ page }) { await page.getByText("Hello").click(); await page.evaluate("1"); }' },
    plain: {},
  };
  const site = casesProject(t, url, { ...dated, ...others }, QUIET);
  assert.deepEqual(await capturedAfter(site, onDay(0), onDay(1)), Object.keys(dated));
});

test("a cookie counts where it is read or sent, whoever set it", async (t) => {
  let edition = "first";
  const fetches = (first = "") => script(`${first}; show(await (await fetch("/answer")).text())`);
  const long = (name) => `${name}=${edition}-${"0123456789".repeat(3)}`;
  const { url } = await serve(t, {
    "/hidden": withCookie(() => `${long("plan")}; HttpOnly`, fetches()),
    "/answer": ({ headers: { cookie = "" } }, response) =>
      response.end(/plan=(\w+)/.exec(cookie)?.[1] ?? (cookie.includes("region=eu") ? edition : "Nothing")),
    "/added": fetches(),
    "/styled": script(
      'document.cookie = "region=eu"; show("Styled"); document.head.innerHTML += \'<link rel="stylesheet" href="/a.css">\'',
    ),
    "/a.css": ({ headers }, response) =>
      response.writeHead(200, { "content-type": "text/css" }).end(headers.cookie ? `/* ${edition} */` : ""),
    "/mixed": withCookie(() => `user=${randomUUID()}|${edition}`, script('show(document.cookie.split("|")[1])')),
    "/store": withCookie(() => long("banner"), script('show((await cookieStore.get("banner")).value.slice(0, 5))')),
    "/unread": withCookie(() => long("banner"), "<h1>Hello</h1>"),
    "/session": withCookie(() => `sid=${randomUUID()}; HttpOnly`, fetches()),
  });
  const added = `beforeNavigate: ({ context }) => context.addCookies([{ name: "region", value: "eu", url: "${url}" }])`;
  const changing = { hidden: {}, added: { hooks: added }, styled: {}, mixed: {}, store: {} };
  const site = casesProject(t, url, { ...changing, unread: {}, session: {} }, QUIET);
  assert.deepEqual(await capturedAfter(site, onDay(0), onDay(0), () => (edition = "second")), Object.keys(changing));
});

test("a long cookie of the login's counts if the page reads it", async (t) => {
  let plan = "free";
  const { url } = await serve(t, {
    "/in": withCookie(() => `profile=${plan}-0123456789-0123456789`, "<h1>Signed in</h1>"),
    "/reads": script('show(document.cookie.includes("free") ? "Upgrade" : "Thank you")'),
    "*": "<h1>Hello</h1>",
  });
  const site = casesProject(t, url, { reads: {}, plain: {} }, { ...QUIET, auth: { setup: "in.mts" } });
  site.write({ "in.mts": 'export default ({ page }) => page.goto("/in");' });
  assert.deepEqual(await capturedAfter(site, onDay(0), onDay(0), () => (plan = "paid")), ["reads"]);
});

test("a cell whose page makes a token for itself is never carried, and the token is not sent again", async (t) => {
  const sent: string[] = [];
  const { url } = await serve(t, {
    "/own": script('document.cookie = "token=" + crypto.randomUUID(); show(await (await fetch("/me")).text())'),
    "/me": (request, response) => (sent.push(request.headers.cookie!), response.end("Ada")),
    "*": "<h1>Hello</h1>",
  });
  const site = casesProject(t, url, { own: {} }, QUIET);
  await site.scan();
  assert.match((await site.scan(["--changed"])).stderr, /1 cell: the cookie token may be a credential/);
  assert.deepEqual([sent.length, new Set(sent).size], [2, 2]);
});
