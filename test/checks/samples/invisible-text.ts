import { at, PROSE, shadow, SVG } from "../parts.js";

export default {
  fullPage: true,
  fires: [
    '<p style="background: #222; color: #252525">Dark <b>on dark</b></p>',
    '<p style="background: oklch(0.3 0.1 260); color: color(display-p3 0.06 0.17 0.38)">Wide gamut</p>',
    at("", "width: 200px; height: 40px; background: #000") + at("Over a sibling"),
    '<p style="background: linear-gradient(#000, #080808)">On a gradient</p>',
    'Name <input value="White on white" style="color: #fff">',
    shadow('<p style="color: #fafafa">Pale</p>'),
  ],
  quiet: [
    at(`<img src="${SVG("navy")}" width="200">`) + at("On an image", "color: #fff"),
    '<p style="color: #fff; text-shadow: 0 0 2px #000, 0 0 2px #000">Outlined</p>',
    '<h1 style="background: linear-gradient(red, blue) text; color: transparent">Gradient</h1>',
    'Hi <button disabled style="color: #ddd; background: #eee">Disabled</button>',
    `<p>${PROSE}</p><div style="position: fixed; inset: 0; background: #000d; color: #fff; padding-top: 99px">Backdrop</div>`,
    '<p style="color: #999">Muted</p>',
    '<b style="background: linear-gradient(#ffa726, #fb8c00); color: #fff; font-size: 12px">WARNING</b>',
    `Hi <div style="position: relative; margin-top: 900px; background: teal; color: #fff">Busy<div style="position: absolute; inset: 0; background: #fffc"></div></div>`,
  ],
};
