import { card, LONG, PROSE, shadow, SVG } from "../parts.js";

export default {
  fires: [
    card(`<p>${LONG}</p><p><b>${LONG}</b></p>`),
    card(LONG, "overflow: hidden"),
    card(PROSE, "height: 25px"),
    card(PROSE, "height: 27px; overflow: hidden"),
    `<button style="width: 60px; white-space: nowrap">Save all of my changes</button>`,
    `<table style="table-layout: fixed; width: 100px"><tr><td>${LONG}</table>`,
    shadow(card(LONG)),
    '<h2 style="width: 50px; overflow-wrap: anywhere">$19,914</h2>',
    card(
      '<h1 style="font-size: 30px">Flags overview</h1>',
      "overflow: hidden; text-overflow: ellipsis; white-space: nowrap",
    ),
    card(`<p style="width: max-content; overflow: hidden; text-overflow: ellipsis">${LONG}</p>`, "overflow: hidden"),
    `${card(LONG)}<img alt="" src="${SVG("none")}" style="position: absolute; top: 0; width: 60px; height: 40px">`,
  ],
  quiet: [
    card(`<a href="/"><b>${LONG}</b></a>`, "overflow: hidden; text-overflow: ellipsis"),
    `${card(LONG)}<div role="dialog" style="position: fixed; inset: 0 0 50%; background: #eee; pointer-events: none"></div><p style="margin-top: 200px">Hi`,
    card(LONG, "overflow-wrap: anywhere"),
    card(LONG, "overflow: hidden; text-overflow: ellipsis"),
    card(PROSE, "display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden"),
    card(LONG + PROSE, "overflow: auto; height: 40px"),
    card(
      `<div style="display: flex; transition: transform 1s">${'<p style="flex: 0 0 120px">One slide here</p>'.repeat(4)}</div>`,
      "overflow: hidden",
    ),
    card(
      'Inbox <span style="position: absolute; right: -20px; top: -5px; background: red">99+</span>',
      "position: relative",
    ),
    card(
      `Hi <span style="position: absolute; width: 1px; height: 1px; overflow: hidden; clip: rect(0 0 0 0); white-space: nowrap">${PROSE}</span>`,
    ),
    `${card(PROSE, "height: 27px; overflow: hidden")}<button>Näytä lisää</button>`,
    `<details><summary>Closed</summary>${card(LONG)}</details>`,
  ],
};
