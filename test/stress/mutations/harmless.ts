import { append, css, data, findings, pictures, rename, swap, type Edit } from "./edit.js";

const WEATHER = `<section class="card" id="weather"><h2>Weather</h2><div class="spinner" role="progressbar"></div></section>`;
const NOTE = '<label>Note <input name="note" class="note-field"></label>';

/** Pull requests that add no bug. Most move, rename or reword something that has an old defect. */
export const HARMLESS: Edit[] = [
  findings("the copyright year moves on", swap("layout.html", "2025", "2026")),
  findings("the legal class is renamed", rename("legal", "small-print")),
  findings(
    "the footer's lines change places, in a new wrapper",
    swap("layout.html", '<p class="contact">Call us on 555 0100</p>', '<div class="footer-inner">'),
    swap("layout.html", "</footer>", '<p class="contact">Call us on 555 0100</p></div></footer>'),
  ),
  findings(
    "a banner pushes every page down",
    swap("layout.html", "<main>", '<p class="banner">We are closed on Monday.</p><main>'),
    css(".banner { margin: 0; padding: 16px; background: #fef3c7 }"),
  ),
  findings(
    "a new page uses the shared layout",
    append("pages/help.html", "<h1>Help</h1><p>Write to us, and we will answer within a day.</p>"),
    data("config.json", ({ routes }) => routes.push({ id: "help", path: "/help", viewports: ["phone"] })),
  ),
  findings(
    "the config gains an empty state for the orders",
    data("config.json", ({ routes }) =>
      routes[1].states.push({ id: "empty", viewports: ["desktop"], mocks: [{ url: "/api/orders", json: [] }] }),
    ),
    swap(
      "pages/orders.html",
      "(orders) => list(",
      '(orders) => !orders.length ? ($("#orders").innerHTML = "<li>No orders yet</li>") : list(',
    ),
  ),
  findings("a route's id is renamed in the config", swap("config.json", '"id":"products"', '"id":"catalogue"')),
  findings("the phone viewport is renamed in the config", swap("config.json", '"phone"', '"mobile"')),
  findings("the desktop viewport gets wider", swap("config.json", '"width":1000', '"width":1200')),
  findings(
    "two new orders arrive at the top",
    data("api/orders.json", (orders) =>
      orders.unshift(
        { customer: "Eli", placed: "2025-04-01", total: 12 },
        { customer: "Fay", placed: "2025-04-02", total: 64 },
      ),
    ),
  ),
  findings(
    "the orders become a table",
    swap("pages/orders.html", '<ul id="orders"></ul>', '<table><tbody id="orders"></tbody></table>'),
    swap("pages/orders.html", '<li class="row order">', '<tr class="order">'),
    swap("pages/orders.html", "</span></li>", "</span></tr>"),
    swap("pages/orders.html", "span", "td"),
    swap("pages/orders.html", '<li class="alert"', '<tr><td><p class="alert"'),
    swap("pages/orders.html", "again.</li>", "again.</p></td></tr>"),
    css("table { width: 100%; margin: 8px 0 } td { padding: 8px 0 }"),
  ),
  findings("order dates get a label", swap("pages/orders.html", '"date">', '"date">Placed ')),
  findings(
    "the dialog's fields change places, and one is relabelled",
    swap("pages/orders.html", NOTE, ""),
    swap("pages/orders.html", "<label>Customer", `${NOTE.replace("Note", "Delivery note")}<label>Customer`),
  ),
  findings(
    "the products are listed in reverse",
    data("api/products.json", (products) => products.reverse()),
  ),
  findings("the pictures move to another folder", rename("img/", "assets/")),
  findings("the overflowing product code gets a new year", swap("api/products.json", "BL_2025", "BL_2026")),
  findings("the overlapped member's role is reworded", swap("api/team.json", "Accountant", "Bookkeeper")),
  findings(
    "the stuck weather widget moves to the top, with a new title",
    swap("pages/home.html", WEATHER, ""),
    swap(
      "pages/home.html",
      '<section class="card" id="sales">',
      `${WEATHER.replace("Weather", "Forecast")}<section class="card" id="sales">`,
    ),
  ),
  findings(
    "the advert's request gets other parameters",
    swap("pages/home.html", "slot=home", "slot=dashboard&size=wide"),
  ),
  findings(
    "the plan card is half fixed, and overflows less",
    swap("app.css", ".plan { width: 420", ".plan { width: 398"),
  ),
  findings(
    "the plan card is reworded and gains a line",
    swap(
      "pages/settings.html",
      "<h2>Plan</h2><p>Standard, billed monthly</p>",
      "<h2>Subscription</h2><p>Standard</p><p>Paid each month</p>",
    ),
  ),
  findings(
    "three old defects are fixed",
    swap("app.css", "#f4f4f4", "#4b5563"),
    swap("app.css", "width: 450px", "width: 100%"),
    data("api/orders.json", (orders) => (orders[1].placed = "2025-03-03")),
  ),

  pictures(
    "every class with a defect is renamed",
    rename("legal", "footer__legal"),
    rename("note-field", "form__note"),
    rename("photo", "product__photo"),
    swap("app.css", ".spinner", ".loader"),
    swap("pages/home.html", '"spinner"', '"loader"'),
    rename("plan", "billing"),
  ),
  pictures(
    "the CSS modules get hashed names",
    swap("app.css", ".sku", ".Products_sku__x7Kq2"),
    swap("pages/products.html", '"sku"', '"Products_sku__x7Kq2"'),
    swap("app.css", ".role", ".Team_role__9fGh1"),
    swap("pages/team.html", '"role"', '"Team_role__9fGh1"'),
  ),
  pictures(
    "the layout gains a root and a page wrapper",
    swap("layout.html", "<body>", '<body><div id="root">'),
    swap("layout.html", "<slot/>", '<div class="page"><slot/></div>'),
    swap("layout.html", "</footer>", "</footer></div>"),
  ),
  pictures(
    "the colours become variables, in a renamed stylesheet",
    swap("app.css", "#2563eb", "var(--brand)"),
    swap("app.css", "#f4f4f4", "var(--faint)"),
    css(":root { --brand: #2563eb; --faint: #f4f4f4 }"),
    rename("app.css", "main.3fa9c1.css"),
  ),
  pictures("the API moves under a version prefix", rename("api/", "api/v2/")),
  pictures("the pictures get a cache-busting query", swap("api/products.json", ".svg", ".svg?v=8c1f2e")),
  pictures(
    "the masked visitor count is reworded",
    swap("pages/home.html", "Visitors today:", "People in the shop now:"),
  ),
  pictures(
    "the config lists its routes in reverse, and ignores the advert",
    data("config.json", (config) => config.routes.reverse()),
    data("config.json", (config) => (config.ignore = ["/api/ads"])),
  ),
];
