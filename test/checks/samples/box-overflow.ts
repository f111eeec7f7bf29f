import { card, SVG } from "../parts.js";

export default {
  fires: [
    card('<input style="width: 220px" aria-label="Name">'),
    card(`<img alt="" width="200" height="200" src="${SVG("red")}">`),
    card('Plan<div style="height: 60px; background: teal"></div>', "height: 40px"),
    ["ada", "grace", "alan"]
      .map((id) => card(`<input id="${id}" style="width: 220px">`).replace("<div", `<div id="row-${id}"`))
      .join(""),
  ],
  quiet: [
    card('<div style="margin: 0 -20px; padding: 0 20px; background: teal">Ribbon</div>', "margin-left: 30px"),
    card(`<img alt="" width="60" height="60" style="margin-top: -30px" src="${SVG("red")}">`, "margin-top: 50px"),
    card('<input style="width: 220px">', "overflow: auto"),
    card('Hi <div style="width: 220px; height: 9px"></div>'),
    card(
      'Hi <button style="position: absolute; right: -9px; top: -9px">×</button>',
      "position: relative; height: 40px; margin-top: 20px",
    ),
  ],
};
