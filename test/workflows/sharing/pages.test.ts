import { test } from "node:test";
import { html, json, serve } from "../../support/app.js";
import { casesProject } from "../../support/project.js";
import { assertLoads, FOUR_CELLS, readsOnce, scanBothWays, STYLE } from "../../support/sharing.js";
import { later } from "../../support/shows.js";

const ROOT = "document.documentElement";
const DARK = 'matchMedia("(prefers-color-scheme: dark)")';
const TALL = '<div style="height: 450px"></div>';
const SPINNER = `<style>@keyframes turn { to { transform: rotate(360deg) } }
  i { display: block; width: 30px; height: 30px; border: 3px solid; border-top-color: red; animation: turn 1s infinite }</style>`;

const picture =
  (color, width = 40) =>
  (_, response) =>
    response
      .writeHead(200, { "content-type": "image/svg+xml", "cache-control": "max-age=600" })
      .end(
        `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="40"><circle r="60" fill="${color}"/></svg>`,
      );

const ASSETS = {
  "/red.svg": picture("red", 200),
  "/blue.svg": picture("blue", 900),
  "/slow.svg": later(400, picture("green")),
  "/api/save": json({}),
  "/inner": readsOnce("innerWidth"),
  "/calm": STYLE,
};

/** Each case: how many of its four cells share a load, why the others do not, its page, and its state's keys. */
async function tryCases(t, cases, config = {}) {
  const entries = Object.entries<any>(cases);
  const app = await serve(t, { ...ASSETS, ...Object.fromEntries(entries.map(([id, [, , page]]) => [`/${id}`, page])) });
  const states = Object.fromEntries(entries.map(([id, [, , , state = {}]]) => [id, state]));
  assertLoads((await scanBothWays(casesProject(t, app.url, states, { ...FOUR_CELLS, ...config }))).loads, cases);
}

test("a script that looks at the window once gets a load for each size", (t) =>
  tryCases(t, {
    media: [2, /min-width/, readsOnce('matchMedia("(min-width: 600px)").matches')],
    screen: [2, /width/, readsOnce("screen.width")],
    box: [2, /getBoundingClientRect/, readsOnce("document.body.getBoundingClientRect().width")],
    text: [2, /innerText/, readsOnce("document.body.innerText.length", '<p class="wide">Wide</p>')],
    style: [2, /display/, readsOnce("getComputedStyle(menu).display", '<p id="menu" class="wide">Wide</p>')],
    evaluated: [2, /innerHeight/, readsOnce('new Function("return innerHeight")()')],
    gone: [
      2,
      /offsetWidth/,
      readsOnce(
        "((ruler) => [ruler.offsetWidth, ruler.remove()])(document.body.appendChild(document.createElement('div')))",
      ),
    ],
    observer: [
      2,
      /ResizeObserver/,
      readsOnce(
        "await new Promise((go) => new ResizeObserver(([{ contentRect }]) => go(contentRect.width)).observe(document.body))",
      ),
    ],
    frame: [2, /innerWidth/, `${STYLE}<iframe src="/inner" style="width: 90%"></iframe>`],
    // It listens, and never opens its menu again.
    "one-way": [
      2,
      /innerWidth/,
      `${STYLE}<nav id="menu">Menu</nav><script>(onresize = () => { if (innerWidth < 600) menu.hidden = true })()</script>`,
    ],
    leaves: [0, /second document/, `${STYLE}<script>location = "/calm?" + innerWidth</script>`, { endsAt: "/calm" }],
  }));

test("a script that looks at the theme once gets a load for each theme", (t) =>
  tryCases(
    t,
    {
      attribute: [2, /data-theme/, readsOnce(`${ROOT}.getAttribute("data-theme")`)],
      dataset: [2, /data-theme/, readsOnce(`JSON.stringify(${ROOT}.dataset)`)],
      "class-list": [2, /class/, readsOnce(`${ROOT}.classList.contains("night")`)],
      selector: [2, /searches/, readsOnce('document.body.closest(".night") !== null')],
      color: [0, /color/, readsOnce('getComputedStyle(document.querySelector("h1")).color')],
      variable: [
        0,
        /--ink/,
        readsOnce(
          'getComputedStyle(document.body).getPropertyValue("--ink")',
          "<style>.night { --ink: white }</style>",
        ),
      ],
      "sets-it": [2, /sets data-theme/, readsOnce(`${ROOT}.setAttribute("data-theme", "light")`)],
      canvas: [
        2,
        /canvas/,
        readsOnce(
          '((pen) => ((pen.fillStyle = "currentColor"), pen.fillRect(0, 0, 50, 50)))(art.getContext("2d"))',
          '<canvas id="art"></canvas>',
        ),
      ],
      both: [
        0,
        /innerWidth.*scheme|scheme.*innerWidth/,
        readsOnce(`innerWidth < 600 && ${DARK}.matches && "Only here"`),
      ],
    },
    { themes: ["light", { id: "dark", class: "night" }] },
  ));

test("a page that reads nothing that differs shares one load, also if it listens", (t) =>
  tryCases(t, {
    same: [
      3,
      /first/,
      readsOnce(
        `[matchMedia("(min-width: 100px)").matches, scrollY, ${ROOT}.dataset.build]`,
        '<div id="logo" style="width: 40px">A</div>',
      ),
    ],
    listens: [
      3,
      /first/,
      `${STYLE}<script>const tell = () => { document.body.append("Told"); fetch("/api/save", { method: "POST" }) };
        onresize = ${DARK}.onchange = document.ontransitionend = tell; new MutationObserver(tell).observe(${ROOT}, { attributes: true })</script>`,
    ],
    transition: [
      3,
      /first/,
      `${STYLE}<style>h1, body { transition: all 5s } @media (min-width: 600px) { h1 { margin-left: 200px } }</style>`,
    ],
    spinner: [3, /first/, `${STYLE}${SPINNER}<i></i>`, { ready: "i" }],
    fades: [
      3,
      /first/,
      `${STYLE}<style>@keyframes in { from { opacity: 0 } } .wide { animation: in 1s }</style><p class="wide">Wide</p>`,
    ],
    background: [3, /first/, `${STYLE}<p class="wide" style="height: 50px; background: url(/slow.svg)"></p>`],
    art: [
      3,
      /first/,
      `${STYLE}<picture><source media="(prefers-color-scheme: dark)" srcset="/slow.svg"><img alt="" src="/red.svg"></picture>`,
    ],
    framed: [3, /first/, `${STYLE}<iframe src="/calm" style="width: 90%"></iframe>`],
    masked: [3, /first/, `${STYLE}<p class="wide when">Now</p><p class="narrow when">Soon</p>`, { mask: [".when"] }],
    whole: [3, /first/, `${STYLE}${TALL}${TALL}<p>End</p>`, { fullPage: true }],
    "far-finding": [3, /first/, `${STYLE}${TALL}${TALL}<p>Total: undefined</p>`],
    "broken-image": [3, /first/, `${STYLE}<img alt="" src="/missing.png" width="40" height="40">`],
  }));

test("what the browser decides once, or tells a script of, gets a load of its own", (t) =>
  tryCases(t, {
    srcset: [
      2,
      /other images/,
      `${STYLE}<img alt="" srcset="/red.svg 200w, /blue.svg 900w" sizes="(min-width: 600px) 100px, 100vw">`,
    ],
    anchor: [2, /scrolls/, `${STYLE}${TALL}<p id="end">End</p>`, { path: "/anchor#end" }],
    scrolls: [2, /scrolls/, `${STYLE}<div class="wide" style="height: 900px"></div><script>scrollTo(0, 30)</script>`],
    focus: [2, /focus/, `${STYLE}<input class="wide" autofocus aria-label="Search">`],
    "comes-into-view": [
      2,
      /changes once/,
      `${STYLE}<p class="wide" id="late">Wide</p><script>new IntersectionObserver(([{ isIntersecting }]) =>
        isIntersecting && setTimeout(() => late.append(" and seen"), 100)).observe(late)</script>`,
    ],
    "leaves-view": [
      2,
      /in view/,
      `${STYLE}<p class="narrow" id="early">Narrow</p><script>new IntersectionObserver(([{ isIntersecting }]) =>
        isIntersecting && document.body.append("Seen")).observe(early)</script>`,
    ],
    "lost-image": [
      0,
      /image fails/,
      `${STYLE}<p class="narrow" style="height: 50px; background: url(/missing.png)"></p>`,
    ],
    "waits-when-wide": [
      2,
      /spinner/,
      `${STYLE}${SPINNER}<p class="wide" id="late"><i></i></p><script>setTimeout(() => (late.textContent = "Here"), 1800)</script>`,
    ],
    hint: [
      2,
      /client hint/,
      ({ headers }, response) =>
        response
          .writeHead(200, {
            "content-type": "text/html",
            "accept-ch": "Sec-CH-Prefers-Color-Scheme",
            "critical-ch": "Sec-CH-Prefers-Color-Scheme",
          })
          .end(html(`${STYLE}${headers["sec-ch-prefers-color-scheme"]}`)),
    ],
  }));

const NARROW_ONLY = "<style>@media (min-width: 600px) { #it { display: none } }</style>";

test("a page that fixes what it has read does not pass for one that reads the same", (t) =>
  tryCases(t, {
    width: [
      1,
      /offsetWidth/,
      readsOnce('(it.style.width = it.offsetWidth + "px"), it.offsetWidth > 600 && missing()', '<p id="it">A</p>'),
    ],
    removes: [2, /offsetParent/, readsOnce("it.offsetParent ?? it.remove()", '<p id="it" class="wide">Wide</p>')],
    color: [0, /color/, readsOnce("void (it.style.color = getComputedStyle(it).color)", '<p id="it">Text</p>')],
    commits: [
      0,
      /commitStyles/,
      readsOnce('it.animate({ marginLeft: "50vw" }, { fill: "forwards" }).commitStyles()', '<p id="it">A</p>'),
    ],
    "moved-by-theme": [
      0,
      /theme moves a box/,
      readsOnce("it.offsetTop", '<style>[data-theme=dark] h1 { margin: 50px }</style><p id="it">A</p>'),
    ],
    dialog: [
      2,
      /showModal/,
      readsOnce("it.showModal()", '<dialog id="it"><button class="wide">A</button><button>B</button></dialog>'),
    ],
    "chosen-image": [
      0,
      /picks/,
      readsOnce(
        "await it.decode().then(() => it.currentSrc.slice(-8))",
        '<picture><source media="(prefers-color-scheme: dark)" srcset="/blue.svg"><img id="it" alt="" src="/red.svg"></picture>',
      ),
    ],
    drawn: [
      2,
      /draws an image/,
      readsOnce(
        'await it.decode().then(() => art.getContext("2d").drawImage(it, 0, 0))',
        '<img id="it" alt="" src="/red.svg"><canvas id="art"></canvas>',
      ),
    ],
  }));

test("what the layout remembers, and an event that only one size has, get a load of their own", (t) =>
  tryCases(t, {
    tip: [
      2,
      /position-try/,
      `${STYLE}<p style="anchor-name: --it; margin-left: 200px; width: 60px">Here</p>
        <p style="position: fixed; position-anchor: --it; position-area: right; position-try-fallbacks: flip-inline; width: 150px">Tip</p>`,
    ],
    snaps: [
      2,
      /scroll-snap/,
      `${STYLE}<div style="overflow: auto; scroll-snap-type: x mandatory"><p style="scroll-snap-align: start">A</p></div>`,
    ],
    opens: [
      2,
      /transition/,
      `${STYLE}<style>.on { opacity: .9 } @media (min-width: 600px) { #it { transition: opacity .2s } }</style><p id="it">Drawer</p>
        <script>it.ontransitionend = () => it.append(" is open"); setTimeout(() => (it.className = "on"), 100)</script>`,
    ],
    ends: [
      2,
      /animation/,
      `${STYLE}${NARROW_ONLY}<style>@keyframes in { from { opacity: 0 } } #it { animation: in .2s }</style><p id="it" onanimationend="this.after('Done')">A</p>`,
    ],
    lazy: [
      2,
      /lazy/,
      `${STYLE}${NARROW_ONLY}<img id="it" alt="" loading="lazy" src="/red.svg" onload="this.after('Loaded')">`,
    ],
    replaced: [
      2,
      /lazy/,
      `${STYLE}${NARROW_ONLY}<img id="it" alt="" loading="lazy" width="9" height="9" src="/missing.png" onerror="this.replaceWith('AB')">`,
    ],
    preload: [
      2,
      /link/,
      `${STYLE}<link rel="preload" as="image" href="/red.svg" media="(min-width: 600px)" onload="this.after('Wide')">`,
    ],
  }));

test("hooks and steps share a load only where they cannot have depended on the cell", (t) =>
  tryCases(t, {
    plain: [
      3,
      /first/,
      STYLE,
      {
        hooks:
          'beforeNavigate: ({ page }) => page.route("**/x", () => {}), async assert({ page, viewport }) { assert.equal(await page.evaluate("innerWidth"), viewport.width) }',
      },
    ],
    told: [
      2,
      /reads the theme/,
      readsOnce("window.told"),
      { hooks: "beforeNavigate: ({ page, theme }) => page.addInitScript(`told = '${theme}'`)" },
    ],
    asks: [
      2,
      /viewportSize/,
      readsOnce("window.told"),
      { hooks: "beforeNavigate: ({ page }) => page.addInitScript(`told = ${page.viewportSize().width}`)" },
    ],
    injects: [
      2,
      /innerWidth/,
      readsOnce("window.told"),
      { hooks: 'beforeNavigate: ({ page }) => page.addInitScript("told = innerWidth")' },
    ],
    after: [0, /afterNavigate/, STYLE, { hooks: "afterNavigate() {}" }],
    hovers: [
      0,
      /goes on changing/,
      `${STYLE}<style>h1:hover { background: red }</style>`,
      { hooks: 'assert: ({ page }) => page.hover("h1")' },
    ],
    prints: [
      0,
      /emulateMedia/,
      STYLE,
      { hooks: 'assert: ({ page }) => page.emulateMedia({ forcedColors: "active" })' },
    ],
    steps: [0, /steps/, `${STYLE}<button>Open</button>`, { steps: [{ click: "button" }] }],
  }));

test("a viewport with other options, and a theme with its own storage, get their own loads", (t) =>
  tryCases(
    t,
    {
      stored: [
        2,
        /other options.*storage|storage.*other options/,
        readsOnce("[localStorage.mode, navigator.maxTouchPoints]"),
      ],
    },
    {
      viewports: {
        ...FOUR_CELLS.viewports,
        phone: { width: 360, height: 500, isMobile: true, hasTouch: true, deviceScaleFactor: 2 },
      },
      themes: ["light", { id: "dark", localStorage: { mode: "night" } }],
    },
  ));
