const page = (ground, text, panel, style = "") =>
  `<body style="background: ${ground}; color: ${text}"><h1>Orders</h1><p style="background: ${panel}; padding: 20px; ${style}">Total this week</p>`;

export default {
  fires: [page("#111", "#9ca3af", "#fff"), page("#fff", "#555", "#1f2937")],
  quiet: [
    page("#111", "#eee", "#fff", "color: #222"),
    page("#fff", "#aaa", "#f6f6f6"),
    page("#111", "#9ca3af", "#fff", "width: 40px; padding: 0; font-size: 9px"),
  ],
};
