import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "../support/app.js";
import { casesProject } from "../support/project.js";

const LONG = "Averyveryverylongwordthatcannotbreakanywhere";
const PROSE = "Some words that go on and on over several lines of a narrow box until they end.";
const card = (inner, style = "") =>
  `<div class="card" style="width: 150px; border: 1px solid; ${style}">${inner}</div>`;
const at = (inner, style = "") => `<div style="position: absolute; left: 20px; top: 20px; ${style}">${inner}</div>`;
const shadow = (inner) => `<x-box><template shadowrootmode="open">${inner}</template></x-box>`;
const SVG = (fill) =>
  `data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'%3E%3Crect width='9' height='9' fill='${fill}'/%3E%3C/svg%3E`;

/** For each check: pages on which it alone fires, once, and look-alikes on which nothing fires. */
const PAGES = {
  "page-overflow": {
    fires: [
      '<div class="wide" style="width: 900px"><p>Wide</p></div>',
      `<p style="font-size: 40px">${LONG}</p>`,
      '<html dir="rtl"><p style="width: 900px">Wide</p>',
    ],
    quiet: [
      '<div style="overflow-x: auto"><p style="width: 900px">Scrolls</p></div>',
      'Hi <nav style="position: fixed; left: 100%; width: 200px">Off-canvas menu</nav>',
    ],
  },
  "text-overflow": {
    fires: [
      card(`<p>${LONG}</p><p><b>${LONG}</b></p>`),
      card(LONG, "overflow: hidden"),
      card(PROSE, "height: 25px"),
      card(PROSE, "height: 27px; overflow: hidden"),
      `<button style="width: 60px; white-space: nowrap">Save all of my changes</button>`,
      `<table style="table-layout: fixed; width: 100px"><tr><td>${LONG}</table>`,
      shadow(card(LONG)),
    ],
    quiet: [
      card(LONG, "overflow: hidden; text-overflow: ellipsis"),
      card(PROSE, "display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden"),
      card(LONG + PROSE, "overflow: auto; height: 40px"),
      card(
        `<div style="display: flex">${'<p style="flex: 0 0 120px">One slide here</p>'.repeat(4)}</div>`,
        "overflow: hidden",
      ),
      card(
        'Inbox <span style="position: absolute; right: -20px; top: -5px; background: red">99+</span>',
        "position: relative",
      ),
      card(
        `Hi <span style="position: absolute; width: 1px; height: 1px; overflow: hidden; clip: rect(0 0 0 0); white-space: nowrap">${PROSE}</span>`,
      ),
      `${card(PROSE, "height: 27px; overflow: hidden")}<button>Read more</button>`,
      `<details><summary>Closed</summary>${card(LONG)}</details>`,
    ],
  },
  "text-overlap": {
    fires: [
      at("First text") + at("Second text", "left: 40px"),
      `<p style="width: 200px; line-height: 4px">${PROSE}</p>`,
    ],
    quiet: [
      at("Under a menu") + at("Menu item here", "background: #eee"),
      `<p>${PROSE}</p><header style="position: fixed; top: 14px">A sticky bar</header>`,
      `<p>${PROSE}</p><dialog style="margin: 0">A dialog</dialog><script>document.querySelector("dialog").showModal()</script>`,
      '<h1 style="width: 150px; line-height: 0.95">Tight but tidy heading</h1>',
      at("Echo", "color: gray") + at("Echo", "left: 21px"),
      at("Shown") + at("Faded out", "opacity: 0"),
    ],
  },
  "invisible-text": {
    fires: [
      '<p style="background: #222; color: #252525">Dark <b>on dark</b></p>',
      '<p style="background: oklch(0.3 0.1 260); color: color(display-p3 0.06 0.17 0.38)">Wide gamut</p>',
      at("", "width: 200px; height: 40px; background: #000") + at("Over a sibling"),
      '<p style="background: linear-gradient(#000, #080808)">On a gradient</p>',
      'Name <input value="White on white" style="color: #fff">',
      shadow('<p style="color: #fafafa">Pale</p>'),
    ],
    quiet: [
      at(`<img src="${SVG("navy")}" width="200">`) + at("On an image", "color: #fff"),
      '<p style="color: #fff; text-shadow: 0 0 2px #000, 0 0 2px #000">Outlined</p>',
      '<h1 style="background: linear-gradient(red, blue) text; color: transparent">Gradient</h1>',
      'Hi <button disabled style="color: #ddd; background: #eee">Disabled</button>',
      `<p>${PROSE}</p><div style="position: fixed; inset: 0; background: #000d; color: #fff; padding-top: 99px">Backdrop</div>`,
      '<p style="color: #999">Muted</p>',
      '<b style="background: linear-gradient(#ffa726, #fb8c00); color: #fff; font-size: 12px">WARNING</b>',
      `Hi <div style="position: relative; margin-top: 900px; background: teal; color: #fff">Busy<div style="position: absolute; inset: 0; background: #fffc"></div></div>`,
    ],
  },
  "broken-image": {
    fires: [
      'Hi <img src="/gone.png" width="40" height="40"><img src="/lost.png" width="40" height="40">',
      '<p style="background: url(/gone.png)">Hero</p>',
    ],
    quiet: [
      `Hi <img src="${SVG("red")}" width="40">`,
      'Hi <img src="/gone.png" hidden><img src="/gone.png" width="1" height="1">',
    ],
  },
  "leaked-value": {
    fires: [
      "Hello, undefined!",
      "Total: $NaN",
      "[object Object]",
      "Due Invalid Date",
      "Hi {{ user.name }}",
      '<input value="undefined">',
      shadow("NaN%"),
    ],
    quiet: [
      "<code>undefined</code> <pre>{{ name }}</pre>",
      "The result is undefined. That is undefined behaviour.",
      "NaNoWriMo with Nancy",
      "Hi <p hidden>NaN</p>",
      "Invalid date format",
    ],
  },
  "blank-page": {
    fires: [
      "",
      '<div style="height: 100vh"></div><p>Far below</p>',
      '<p>Covered</p><div style="position: fixed; inset: 0; background: #fff"></div>',
    ],
    quiet: ['<div style="width: 20px; height: 20px; border: 3px solid #ddd; border-radius: 50%"></div>'],
  },
  "crash-screen": {
    fires: [
      "<h2>Unexpected Application Error!</h2><h3>Cannot read properties of undefined</h3>",
      "<h2>Application error: a client-side exception has occurred.</h2>",
      '<vite-error-overlay><template shadowrootmode="open"><p>Failed</p></template></vite-error-overlay>',
      "<pre>Cannot GET /orders</pre>",
    ],
    quiet: [
      "<h1>Something went wrong</h1><button>Try again</button>",
      '<h1>Internal Server Error</h1><a href="/">Home</a>',
      "Hi <nextjs-portal></nextjs-portal>",
    ],
  },
};

for (const [check, { fires, quiet }] of Object.entries(PAGES)) {
  test(`${check} fires on its defects, and not on their look-alikes`, async (t) => {
    const pages = [...fires, ...quiet];
    const app = await serve(t, Object.fromEntries(pages.map((page, index) => [`/p${index}`, page])));
    const { report, code } = await casesProject(
      t,
      app.url,
      Object.fromEntries(
        pages.map((_, index) => [`p${index}`, { ready: "html", fullPage: check === "invisible-text" }]),
      ),
    ).scan();
    const found = report.executions.map((cell, index) => [
      pages[index],
      cell.findings.map((finding) => finding.check).join(),
    ]);
    assert.deepEqual(
      found.filter(([, checks], index) => checks !== (index < fires.length ? check : "")),
      [],
    );
    assert.equal(code, 0);
  });
}
