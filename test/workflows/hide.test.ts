import assert from "node:assert/strict";
import { test } from "node:test";
import { html, serve } from "../support/app.js";
import { captured } from "../support/changed.js";
import { javascript } from "../support/shows.js";
import { assertFailed, assertPassed, casesProject } from "../support/project.js";

const COVER = "position: fixed; inset: 0; background: red";
const TEXT = "<h1>Tilaukset</h1><p>Kolme tilausta odottaa.</p>";
const TALL = `${TEXT}<div style="height: 900px"></div><p>Loppu</p>`;
const ASKS = "Käytämme evästeitä tällä sivustolla. <button>Selvä</button>";
const WHITE = [255, 255, 255];

test("hide takes a banner out wherever and whenever it comes, with its locks", async (t) => {
  const add = `const ad = Object.assign(document.createElement("div"), { className: "ad" }); ad.style.cssText = "${COVER}";`;
  const { url } = await serve(t, {
    "/late": `${TEXT}<script>${add} setTimeout(() => document.body.append(ad), 300)</script>`,
    "/inline": `${TEXT}<div class="ad" style="${COVER}; display: block !important"></div>`,
    "/framed": `${TEXT}<iframe style="position: fixed; inset: 0; border: 0" src="/inline"></iframe>`,
    "/shadow": `${TEXT}<div id="a"></div><div><template shadowrootmode="open"><p class="ad" style="${COVER}; margin: 0"></template></div>
      <script>${add} a.attachShadow({ mode: "open" }).append(ad); a.shadowRoot.adoptedStyleSheets = []</script>`,
    "/strict": (_, response) =>
      response
        .writeHead(200, { "content-type": "text/html", "content-security-policy": "default-src 'self'" })
        .end(html(`${TEXT}<script src="/ad.js"></script>`)),
    "/ad.js": javascript(`${add} document.body.append(ad)`),
    "/locked": `<style>html, body { height: 100%; overflow: hidden; pointer-events: none }</style>
      <main inert>${TALL}<button>Avaa</button></main><div class="ad" style="${COVER}">${ASKS}</div>`,
    "/modal": `${TEXT}<button>Avaa</button><dialog class="ad">${ASKS}</dialog><script>document.querySelector("dialog").showModal()</script>`,
    "*": `${TEXT}<div id="own" style="${COVER}"></div>`,
  });
  const steps = [{ click: "text=Avaa" }];
  const plain = { late: {}, inline: {}, framed: {}, shadow: {}, strict: {} };
  const cases = {
    ...plain,
    locked: { steps, fullPage: true },
    modal: { steps },
    styled: { hide: ["#own"], css: "html { background: #00f }" },
    bad: { hide: ["text=Selvä"] },
  };
  const site = casesProject(t, url, cases, { css: "html { background: #fff }" });
  const { cells, stderr } = await site.scan(["--hide", ".ad"]);
  for (const id of [...Object.keys(plain), "locked", "modal"]) {
    assertPassed(cells[id]);
    assert.deepEqual(site.pixel(cells[id]), WHITE, id);
  }
  assert.ok(site.picture(cells.locked).height > 900);
  assert.deepEqual(site.pixel(cells.styled), [0, 0, 255]);
  assertFailed(cells.bad, "READINESS_FAILED", /hide: "text=Selvä" is not a CSS selector/);
  assert.match(stderr, /Rerun what failed: .* --hide \.ad --failed/);
});

test("an overlay on every route is named once, and the app's own bars are not", async (t) => {
  const bar = "position: fixed; left: 0; right: 0; background: #eee";
  const { url } = await serve(t, {
    "*": `<div id="top" style="${bar}; top: 0; height: 40px">Kauppa, joka on aina auki kaikille <button>Tili</button></div>
      <div id="tabs" style="${bar}; bottom: 0; height: 30px"><a href="/a">Yksi</a> <a href="/b">Kaksi</a></div>
      <div style="padding: 50px 0">${TALL}</div><div class="x_8f3a1 k" style="${bar}; bottom: 30px; height: 50px">${ASKS}</div>`,
  });
  const site = casesProject(t, url, { a: {}, b: {} });
  const { report } = await site.scan();
  assert.equal(report.warnings?.length, 1);
  const [, selector = ""] = /^An overlay covers every route.* add: --hide (\S+)$/.exec(report.warnings[0]!) ?? [];
  const hidden = await site.scan(["--changed", "--hide", selector]);
  assert.equal(captured(hidden).length, 2);
  assert.equal(hidden.report.warnings, undefined);
});
