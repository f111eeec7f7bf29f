// A page whose parts can be changed one by one, in several layouts.
export const EDITS = ["brand", "tall", "color", "link", "insert", "remove", "price", "button", "margin", "tag"];

const LAYOUTS = {
  plain: "nav { display: none }",
  sidebar: "nav { position: fixed; top: 0; bottom: 0; width: 140px } header, main, footer { margin-left: 140px }",
  columns: "#body { display: flex } nav { width: 140px } main { flex: 1 }",
  fraction: "#body { display: flex } nav { width: 140px } main { flex: 1 } body { font: 15px/1.43 sans-serif }",
  gradient: "nav { display: none } html { background: linear-gradient(#fff, #9bd) fixed }",
};

export const LAYOUT_NAMES = Object.keys(LAYOUTS);

export function shop(layout: string, edits: string[], rowCount = 5): string {
  const has = (edit) => edits.includes(edit);
  const names = ["Oslo", "Lima", "Kyiv", "Doha", "Bern", "Rome", "Baku", "Riga", "Apia", "Suva", "Male", "Lome"];
  const rows = names.slice(0, rowCount).filter((name) => !has("remove") || name !== "Doha");
  if (has("insert")) rows.splice(1, 0, "Express");
  const links = ["Home", ...(has("link") ? ["Reports"] : []), "Orders", "People", "Stock", "Billing", "Help"];
  return `<style>
    body { margin: 0; font: 16px/24px sans-serif }
    header { padding: 12px; background: ${has("color") ? "#052" : "#124"}; color: white }
    nav { background: #eef } nav a { display: block; padding: 9px 12px }
    main { padding: 12px } footer { padding: 12px; background: #ddd }
    .row { margin: 0; padding: 6px; border-bottom: 1px solid #999 }
    button { float: right; border: 0; padding: 4px 20px; color: white; background: ${has("button") ? "#a11" : "#11a"} }
    ${LAYOUTS[layout]}
  </style>
  <header><b>${has("brand") ? "Acme Trading" : "Acme"}</b> <span>Shop</span>${has("tall") ? "<div>Free returns</div>" : ""}</header>
  <div id="body"><nav>${links.map((link) => `<a href="/">${link}</a>`).join("")}</nav>
  <main><div><button>Pay</button><span>${has("tag") ? "Paid in full" : "Open"}</span></div>
  <p class="total">Total: ${has("price") ? 15 : 12}</p><p>Your parcels</p>
  <div style="margin-top: ${has("margin") ? 40 : 16}px">${rows.map((name) => `<p class="row">Parcel ${name}</p>`).join("")}</div>
  </main></div><footer>About us</footer>`;
}
