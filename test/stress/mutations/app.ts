import type http from "node:http";
import path from "node:path";
import type { Sources } from "./edit.js";

/** What the checks must find in the unedited app. Each is marked "Old defect" below. */
export const OLD_DEFECTS = [
  "invisible-text",
  "data-failed",
  "stuck-loading",
  "leaked-value",
  "box-overflow",
  "broken-image",
  "text-overflow",
  "text-overlap",
  "page-overflow",
];

const picture = (colour: string) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="48" height="48"><circle cx="24" cy="24" r="22" fill="${colour}"/></svg>`;

/** The back office of a small shop. */
export const APP: Sources = {
  "config.json": JSON.stringify({
    viewports: { phone: { width: 390, height: 900 }, desktop: { width: 1000, height: 800 } },
    themes: ["light"],
    mask: [".live"],
    routes: [
      { id: "home", path: "/" },
      {
        id: "orders",
        path: "/orders",
        states: [
          { id: "success" },
          { id: "error", viewports: ["phone"], mocks: [{ url: "/api/orders", status: 500 }] },
          { id: "dialog", viewports: ["desktop"], steps: [{ click: "#new-order" }] },
        ],
      },
      { id: "products", path: "/products" },
      { id: "team", path: "/team", viewports: ["desktop"] },
      { id: "settings", path: "/settings", viewports: ["phone"] },
    ],
  }),

  "layout.html": `<!doctype html><html lang="en"><meta charset="utf-8"><title>Harbour</title>
<meta name="viewport" content="width=device-width"><link rel="stylesheet" href="/app.css"><script src="/lib.js"></script>
<body><header><img src="/img/logo.svg" alt="Harbour" width="28" height="28">
<nav><a href="/">Home</a> <a href="/orders">Orders</a> <a href="/products">Products</a> <a href="/team">Team</a></nav></header>
<main><slot/></main>
<footer><p class="contact">Call us on 555 0100</p><p class="legal">Copyright 2025 Harbour Ltd</p></footer>`,

  "app.css": `* { box-sizing: border-box }
body { margin: 0; font: 14px/20px sans-serif; color: #1f2937; background: #fff }
header { display: flex; gap: 12px; align-items: center; padding: 10px 16px; background: #1e3a5f }
nav a { color: #fff; margin-right: 8px; text-decoration: none }
main, footer { padding: 8px 16px }
h1 { font-size: 22px; line-height: 30px; margin: 8px 0 }
h2 { font-size: 16px; margin: 0 0 6px }
p { margin: 4px 0 }
ul { list-style: none; margin: 8px 0; padding: 0 }
button { font: inherit; padding: 6px 12px; border: 0; border-radius: 6px; color: #fff; background: #2563eb }
input { display: block; font: inherit; width: 200px; height: 30px; margin: 4px 0 10px; border: 1px solid #6b7280 }
dialog { width: 420px; padding: 20px; border: 1px solid #6b7280; overflow: visible }
.card { margin: 10px 0; padding: 12px; border: 1px solid #9ca3af; border-radius: 8px; background: #f3f4f6 }
.row { display: flex; gap: 12px; align-items: center; padding: 8px 0; border-bottom: 1px solid #d1d5db }
.order > span { flex: 1 }
.paid { color: #15803d }
.alert { padding: 12px; color: #991b1b; background: #fee2e2 }
.spinner { width: 24px; height: 24px; border: 3px solid #cbd5e1; border-top-color: #2563eb; border-radius: 50%; animation: spin 1s linear infinite }
@keyframes spin { to { transform: rotate(360deg) } }
.photo { width: 48px; height: 48px }
.member { position: relative; height: 46px }
.who { white-space: nowrap }
/* Old defect: the copyright line cannot be read, on every page. */
.legal { color: #f4f4f4 }
/* Old defect: this field sticks out of its dialog. */
.note-field { width: 450px }
/* Old defect: one long code runs out of its chip. */
.sku { width: 100px; padding: 2px 6px; white-space: nowrap; border: 1px solid #6b7280; background: #e0e7ff }
/* Old defect: one long name runs under the role. */
.role { position: absolute; left: 150px; top: 12px }
/* Old defect: too wide for a phone. */
.plan { width: 420px }`,

  "lib.js": `const $ = (selector) => document.querySelector(selector);
const get = async (url) => {
  const response = await fetch(url);
  if (!response.ok) throw new Error("Request failed");
  return response.json();
};
const money = (amount) => "$" + Number(amount).toFixed(2);
const day = (text) => new Date(text).toLocaleDateString("en-GB", { timeZone: "UTC" });
const list = (selector, items, row) => ($(selector).innerHTML = items.map(row).join(""));`,

  // Old defects: the advert's request fails, and nothing ever fills the weather widget.
  "pages/home.html": `<h1>Dashboard</h1>
<p class="intro">Here is how the shop is doing this week.</p>
<p class="live">Visitors today: <visitors/></p>
<section class="card" id="sales"><h2>Sales</h2><p id="revenue"></p><p id="returns"></p></section>
<section class="card" id="news"><h2>News</h2><ul id="headlines"></ul></section>
<section class="card" id="weather"><h2>Weather</h2><div class="spinner" role="progressbar"></div></section>
<aside id="advert"></aside>
<script>
get("/api/stats").then((stats) => {
  $("#revenue").textContent = "Revenue: " + money(stats.revenue);
  $("#returns").textContent = "Returns: " + stats.returns;
}, () => ($("#revenue").textContent = "Could not load the sales figures."));
get("/api/news").then((news) => list("#headlines", news, (title) => "<li>" + title + "</li>"));
get("/api/ads?slot=home").then((ad) => ($("#advert").textContent = ad.text), () => {});
</script>`,
  "api/stats.json": JSON.stringify({ revenue: 1840.5, returns: 3 }),
  "api/news.json": JSON.stringify(["The spring range is in", "New courier from May", "Stocktake on Friday"]),

  "pages/orders.html": `<h1>Orders</h1><button id="new-order">New order</button>
<ul id="orders"></ul>
<dialog><h2>Add an order</h2>
<label>Customer <input name="customer"></label>
<label>Note <input name="note" class="note-field"></label>
<button class="save">Save</button></dialog>
<script>
$("#new-order").onclick = () => $("dialog").showModal();
get("/api/orders").then((orders) => list("#orders", orders, (order) =>
  '<li class="row order"><span class="customer">' + order.customer + '</span>' +
  '<span class="date">' + day(order.placed) + '</span>' +
  '<span class="total paid">' + money(order.total) + '</span></li>'),
  () => ($("#orders").innerHTML = '<li class="alert" role="alert">Could not load the orders. Try again.</li>'));
</script>`,
  // Old defect: an order with no date shows "Invalid Date".
  "api/orders.json": JSON.stringify([
    { customer: "Ada", placed: "2025-03-02", total: 42 },
    { customer: "Brian", total: 18.5 },
    { customer: "Chen", placed: "2025-03-05", total: 230 },
    { customer: "Dara", placed: "2025-03-09", total: 7.25 },
  ]),

  "pages/products.html": `<h1>Products</h1><ul id="products"></ul>
<script>
get("/api/products").then((products) => list("#products", products, (product) =>
  '<li class="row"><img class="photo" alt="" src="/img/' + product.image + '">' +
  '<div><p class="name">' + product.name + '</p><div class="sku">' + product.sku + '</div></div></li>'));
</script>`,
  // Old defect: there is no picture of the lamp.
  "api/products.json": JSON.stringify([
    { name: "Kettle", sku: "KT-10", image: "kettle.svg" },
    { name: "Desk lamp", sku: "LP-22", image: "lamp.svg" },
    { name: "Blanket", sku: "BL_2025_WOOL_XL_RED", image: "blanket.svg" },
    { name: "Mug", sku: "MG-07", image: "mug.svg" },
  ]),
  "img/logo.svg": picture("#fbbf24"),
  "img/kettle.svg": picture("#0d9488"),
  "img/blanket.svg": picture("#dc2626"),
  "img/mug.svg": picture("#7c3aed"),

  "pages/team.html": `<h1>Team</h1><p class="intro">People who can sign in to this shop.</p><ul id="team"></ul>
<script>
get("/api/team").then((team) => list("#team", team, (member) =>
  '<li class="row member"><span class="who">' + member.name + '</span><span class="role">' + member.role + '</span></li>'));
</script>`,
  "api/team.json": JSON.stringify([
    { name: "Ivy Wu", role: "Owner" },
    { name: "Maximiliana Featherstonehaugh-Cholmondeley", role: "Accountant" },
    { name: "Tom Reed", role: "Warehouse" },
  ]),

  "pages/settings.html": `<h1>Settings</h1>
<section class="card profile"><h2>Shop</h2><label>Name <input value="Harbour"></label><button>Save</button></section>
<section class="card plan"><h2>Plan</h2><p>Standard, billed monthly</p></section>
<p class="help">Changes apply at once.</p>`,
};

const TYPES = { ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".json": "application/json" };

/** Serves the sources. An API with no file is down, and any other missing file is not found. */
export function handler(sources: Sources): http.RequestListener {
  let visitors = 0;
  return (request, response) => {
    const name = request.url!.split("?")[0]!.slice(1) || "home";
    const send = (status: number, type: string, body: string) =>
      void response.writeHead(status, { "content-type": `${type}; charset=utf-8` }).end(body);
    const page = sources[`pages/${name}.html`];
    if (page !== undefined) {
      const content = page.replace("<visitors/>", () => String((visitors += 37)));
      const whole = sources["layout.html"]!.replace("<slot/>", () => content);
      return send(200, "text/html", whole);
    }
    const isApi = name.startsWith("api/");
    const file = isApi ? `${name}.json` : name;
    if (sources[file] === undefined) return send(isApi ? 503 : 404, "text/plain", isApi ? "Unavailable" : "Not found");
    send(200, TYPES[path.extname(file)], sources[file]);
  };
}
