import { PROSE, SVG } from "../parts.js";

const box = (style, inner = "") => `<div style="background: #cde; height: 50px; ${style}">${inner}</div>`;
const bar = (style, inner = "") =>
  `<header style="position: fixed; left: 0; right: 0; height: 60px; background: #cde; ${style}">${inner}</header>`;
const rows = (text, ground = "#fff") =>
  `<div style="height: 250px; overflow: auto; position: relative">${[0, 1, 2]
    .map(
      (row) =>
        `<div style="position: absolute; translate: 0 ${row * 60}px; height: 60px; width: 100%"><div style="background: ${ground}; min-height: 60px">${text}<div>-$30${row}</div></div></div>`,
    )
    .join("")}</div>`;
const floating = (style, inner) =>
  `<div class="x7f" style="position: fixed; padding: 10px; background: #811; color: #fff; ${style}">${inner}</div>`;
const scrolled = (top) =>
  `<main id="list" style="height: 290px; overflow: auto; padding-top: 60px; box-sizing: border-box">${"<p>A row <button>Open</button></p>".repeat(30)}</main>
  ${top}<script>list.scrollTop = 205</script>`;
const placedCard = (left, inner) =>
  box(`position: absolute; top: 10px; width: 150px; left: ${left}px; border: 1px solid`, inner);

export default {
  fires: [
    `<p style="height: 900px">Text</p><button>Pay</button>${bar("bottom: 0", "Gesamt 49,00 € inklusive Versand <button>Kasse</button>")}`,
    `<div style="display: grid; grid-template-columns: 120px 120px">${box("width: 160px", "One")}${box("background: #edc", "")}</div>`,
    `${bar("top: 0")}<h1 style="margin: 0">Orders</h1><p style="height: 900px">Text`,
    `<p style="height: 900px">Text</p><button>Pay</button>${bar("bottom: 0")}`,
    `<p style="margin-left: 40px">Content beside the side bar</p><aside style="position: fixed; inset: 0 auto 0 0; width: 120px; background: #cde"></aside>`,
    `<div style="position: relative; width: 250px; height: 90px"><p>A title that is rather long for a card</p>${box("position: absolute; right: 0; top: 0; width: 70px")}</div>`,
    '<p style="height: 60px"><button>Save</button></p><div style="position: absolute; inset: 0 0 50%"></div>',
    `<div style="display: flex"><p style="flex: none; width: 60px; white-space: nowrap; position: relative">A title that is long</p>${box("width: 90px")}</div>`,
    rows(`${PROSE} ${PROSE}`),
    placedCard(10, "One") + placedCard(130, '<p style="text-align: right">Two</p>'),
    `<p style="text-align: right">The amount due</p>${floating("top: 10px; right: 4px; width: 90px; padding: 0", '<button style="width: 90px; height: 40px">+</button>')}`,
    `<div style="position: relative"><p>A title that is rather long</p>${box("position: absolute; left: 90px; top: -9px; width: 200px; pointer-events: none")}</div>`,
  ],
  quiet: [
    `<p style="height: 900px">Text</p><button>Pay</button>${bar("bottom: 0", "Käytämme evästeitä. <button>OK</button>").replaceAll("header", "div")}`,
    `<div role="button" style="height: 50px"></div>${bar("top: 0")}<p>Text`,
    '<button>Help</button><div style="position: absolute; inset: 0"><progress style="margin-top: 150px"></progress></div>',
    rows("A short row"),
    `<header style="text-align: right">Signed in as <button>admin</button></header>${floating("top: 4px; right: 4px", "Palvelinvirhe")}`,
    scrolled('<div style="position: absolute; inset: 0 0 auto; height: 50px; background: #cde">Bar</div>'),
    scrolled(
      '<div style="position: absolute; inset: 0 0 auto; height: 50px; line-height: 50px">A clear bar over the rows</div>',
    ),
    `<div style="position: relative"><p>Seen through a clear picture</p><img alt="" src="${SVG("none")}" style="position: absolute; top: -9px; width: 150px; height: 40px"></div>`,
    placedCard(10, "Top of a deck") + placedCard(16, "Next of a deck"),
    `${bar("top: 0", "Shop")}<h1 style="margin-top: 70px">Orders</h1>`,
    `<p style="margin: 260px 0 400px">Scrolls out from under it</p>${bar("bottom: 0")}`,
    `${box("")}${box("margin: -20px 30px 0; background: #edc", "Card over a hero")}`,
    `<p>${`<img alt="" width="40" height="40" style="margin-right: -12px" src="${SVG("red")}">`.repeat(3)} Team`,
    `<div style="display: grid">${box("grid-area: 1 / 1")}<p style="grid-area: 1 / 1">Caption</p></div>`,
    `<p>Text under a menu</p><ul role="menu" style="position: absolute; top: 0; background: #cde; width: 200px; height: 80px"></ul>`,
    `<p><button>Save</button></p><div style="position: fixed; inset: 0; background: #0008"></div>${box("position: fixed; top: 0; width: 200px", "Sure?")}`,
    `<img alt="" width="60" height="60" style="float: left" src="${SVG("red")}">${box("", "Text beside a float")}`,
    `<div style="position: relative; height: 80px"><button>Open</button><a href="/" aria-label="Card" style="position: absolute; inset: 0"></a></div>`,
    `<p style="height: 900px">Text</p><button>Pay</button>${floating("inset: auto 0 0", "Käytämme evästeitä tällä sivustolla. <button>Selvä</button>")}`,
  ],
};
