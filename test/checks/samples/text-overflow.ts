import { card, LONG, PROSE, shadow } from "../parts.js";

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
  ],
  quiet: [
    card(LONG, "overflow-wrap: anywhere"),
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
};
