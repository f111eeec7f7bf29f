import { at, PROSE } from "../parts.js";

export default {
  fires: [at("First text") + at("Second text", "left: 40px"), `<p style="width: 200px; line-height: 4px">${PROSE}</p>`],
  quiet: [
    at("Under a menu") + at("Menu item here", "background: #eee"),
    `<p>${PROSE}</p><header style="position: fixed; top: 14px">A sticky bar</header>`,
    `<p>${PROSE}</p><dialog style="margin: 0">A dialog</dialog><script>document.querySelector("dialog").showModal()</script>`,
    '<h1 style="width: 150px; line-height: 0.95">Tight but tidy heading</h1>',
    at("Echo", "color: gray") + at("Echo", "left: 21px"),
    at("Shown") + at("Faded out", "opacity: 0"),
  ],
};
