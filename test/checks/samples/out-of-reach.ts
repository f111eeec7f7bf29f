import { card, PROSE } from "../parts.js";

const dialog = (style, inner) =>
  `<div role="dialog" style="position: fixed; top: 20px; left: 20px; background: #eee; ${style}">${inner}</div>`;
const list = (item, style = "") => `<div style="height: 150px; overflow: auto; ${style}">${item.repeat(8)}</div>`;

export default {
  fires: [
    dialog("left: 50%; translate: -50%; width: 520px", '<p style="text-align: right"><button>Save</button>'),
    dialog("width: 200px", '<div style="height: 300px">Form</div><button>Save</button>'),
    dialog("width: 200px; height: 400px; overflow: auto", '<div style="height: 600px">Form</div><button>Save</button>'),
    dialog("width: 200px", `<div style="height: 300px">Terms</div><p>${PROSE}`),
    card(
      '<div style="display: flex; gap: 9px"><input style="flex: none; width: 130px"><button>Go</button></div>',
      "overflow: hidden",
    ),
    '<div style="height: 100vh; overflow: hidden"><div style="height: 400px">Long</div><button>Next</button></div>',
    '<div style="display: flex; justify-content: center; overflow: auto; width: 200px"><button style="flex: none; width: 90px">One</button><input style="flex: none; width: 250px"></div>',
    list('<p id="row" style="width: 480px; border: 1px solid">Calendar</p>'),
    card(
      `<div class="scroll-area" style="display: flex">${["Name", "Owner", "Total"].map((title) => `<p style="flex: 0 0 85px">${title}</p>`).join("")}</div>`,
      "overflow: hidden; width: 160px",
    ),
    card(
      '<table style="width: 300px; table-layout: fixed"><tr><td style="width: 200px">Name<td>Total</table>',
      "overflow: hidden; text-overflow: ellipsis",
    ),
  ],
  quiet: [
    '<button style="all: unset; position: relative; display: block; top: -30px; padding: 40px 0">Search</button>',
    card(
      `<div style="width: 400px; text-align: right">Head</div><i style="position: absolute; inset: auto 0 0; height: 6px; background: gray"></i>`,
      "overflow: hidden; position: relative; height: 60px",
    ),
    card('<p style="width: 400px; text-align: right">Head</p>', "overflow: hidden") +
      card('<table style="width: 400px"><tr><td>Body</table>', "overflow: auto"),
    list('<div style="width: 600px; overflow: hidden"><table style="width: 100%"><tr><td>Data</table></div>'),
    dialog(
      "width: 200px; max-height: 80vh; overflow: auto",
      '<div style="height: 600px">Form</div><button>Save</button>',
    ),
    'Hi <nav style="position: fixed; left: 0; width: 200px; translate: -100%"><a href="/">Home</a><button>More</button></nav>',
    'Hi <a href="#main" style="position: absolute; top: -99px">Skip to content</a>',
    'Hi <div style="height: 0; overflow: hidden"><button>In a closed panel</button></div>',
    '<nav style="width: 40px; overflow: hidden"><a href="/" style="display: block; width: 150px">H <span style="margin-left: 60px">Home</span></a></nav>',
    card(
      `<div style="display: flex">${'<p style="flex: 0 0 150px"><button>Slide</button></p>'.repeat(3)}</div>`,
      "overflow: hidden",
    ),
    list('<table style="width: 600px"><tr><td>Data</table>'),
    list('<div style="width: 600px; height: 30px; background: #eee"></div>'),
    list('<pre style="width: 600px">Code</pre>'),
    '<div style="overflow-x: auto; white-space: nowrap"><button style="width: 300px">One</button><button style="width: 300px">Two</button></div>',
    `<body style="overflow: hidden"><div style="height: 900px">Page</div><button>Below</button><div style="position: fixed; inset: 0; background: #0008"></div>${dialog("", "<button>OK</button>")}`,
  ],
};
