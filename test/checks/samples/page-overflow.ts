import { LONG } from "../parts.js";

export default {
  fires: [
    '<div class="wide" style="width: 900px"><p>Wide</p></div>',
    `<p style="font-size: 40px">${LONG}</p>`,
    '<html dir="rtl"><p style="width: 900px">Wide</p>',
  ],
  quiet: [
    '<div style="overflow-x: auto"><p style="width: 900px">Scrolls</p></div>',
    'Hi <nav style="position: fixed; left: 100%; width: 200px">Off-canvas menu</nav>',
  ],
};
