import { append, css, data, findings, pictures, remove, swap, type Edit } from "./edit.js";

/** Pull requests that add a bug. Most put it where an old defect could hide it. */
export const BUGS: Edit[] = [
  findings(
    "a second order loses its date",
    data("api/orders.json", (orders) => delete orders[3].placed),
  ),
  findings("a misspelt field makes every order's date invalid", swap("pages/orders.html", ".placed", ".placedAt")),
  findings(
    "the order with no date also gets a total of NaN",
    data("api/orders.json", (orders) => (orders[1].total = "18,50")),
  ),
  findings(
    "the invalid date is fixed, but the customers become undefined",
    swap("pages/orders.html", "day(order.placed)", '(order.placed ? day(order.placed) : "Draft")'),
    swap("pages/orders.html", "order.customer", "order.client"),
  ),
  findings(
    "the dashboard shows an invalid date, as the orders do",
    swap("pages/home.html", '"Returns: " + stats.returns', "day(stats.updated)"),
  ),
  findings("a second product's picture is deleted", remove("img/mug.svg")),
  findings(
    "the lamp's picture is added, and the kettle's is deleted",
    append("img/lamp.svg", '<svg xmlns="http://www.w3.org/2000/svg"><circle cx="24" cy="24" r="22"/></svg>'),
    remove("img/kettle.svg"),
  ),
  findings("the logo's address is misspelt", swap("layout.html", "/img/logo.svg", "/img/lgo.svg")),
  findings("the phone number gets the unreadable legal style", swap("layout.html", '"contact"', '"legal"')),
  findings(
    "the copyright line is fixed, and the phone number becomes unreadable",
    swap("app.css", ".legal { color", ".contact { color"),
  ),
  findings("the settings' help text gets the unreadable legal style", swap("pages/settings.html", '"help"', '"legal"')),
  findings(
    "the plan card, already too wide, doubles in width",
    swap("app.css", ".plan { width: 420", ".plan { width: 840"),
  ),
  findings("the shop card becomes as much too wide as the plan card", css(".profile { width: 420px }")),
  findings(
    "the too wide plan style is reused on the dashboard",
    swap("pages/home.html", '"card" id="news"', '"card plan" id="news"'),
  ),
  findings("narrower chips make every product code overflow", swap("app.css", ".sku { width: 100", ".sku { width: 24")),
  findings(
    "the customer field sticks out of the dialog too",
    swap("pages/orders.html", 'name="customer"', 'name="customer" class="note-field"'),
  ),
  findings("the note field sticks out five times as far", swap("app.css", "width: 450px", "width: 650px")),
  findings("every role is painted over its name", swap("app.css", "left: 150px", "left: 8px")),
  findings(
    "the news widget is stuck loading beside the weather",
    swap("pages/home.html", '<ul id="headlines">', '<div class="spinner" role="progressbar"></div><ul id="headlines">'),
    swap("pages/home.html", 'get("/api/news").then(', 'const loadNews = () => get("/api/news").then('),
  ),
  findings(
    "the weather is fixed, and the sales widget is stuck loading",
    swap("pages/home.html", '<div class="spinner" role="progressbar"></div>', "<p>Sunny, 18 degrees</p>"),
    swap("pages/home.html", "<h2>Sales</h2>", '<h2>Sales</h2><div class="spinner" role="progressbar"></div>'),
  ),
  findings("the sales request fails beside the advert's", swap("pages/home.html", "/api/stats", "/api/statistics")),
  findings(
    "a failure to load the orders is shown as no orders",
    swap(
      "pages/orders.html",
      '<li class="alert" role="alert">Could not load the orders. Try again.</li>',
      "<li>No orders yet</li>",
    ),
  ),

  pictures("the totals lose their green", swap("app.css", ".paid {", ".payed {")),
  pictures("prices lose a decimal", swap("lib.js", "toFixed(2)", "toFixed(1)")),
  pictures("the buttons lose their round corners", swap("app.css", "border-radius: 6px", "border-radius: 6")),
  pictures("the dialog's save button vanishes", css("dialog .save { display: none }")),
  pictures("the mug shows the kettle's picture", swap("api/products.json", "mug.svg", "kettle.svg")),
  pictures("the overlapped role is cut to its first letters", swap("api/team.json", "Accountant", "Acc")),
  pictures("the masked visitor count vanishes", css(".live { visibility: hidden }")),
  pictures("the returns show as a negative number", swap("pages/home.html", "+ stats.returns", "+ -stats.returns")),
];
