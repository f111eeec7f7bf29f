import { SVG } from "../parts.js";

export default {
  fires: [
    'Hi <img src="/gone.png" width="40" height="40"><img src="/lost.png" width="40" height="40">',
    '<p style="background: url(/gone.png)">Hero</p>',
  ],
  quiet: [
    `Hi <img src="${SVG("red")}" width="40">`,
    'Hi <img src="/gone.png" hidden><img src="/gone.png" width="1" height="1">',
  ],
};
