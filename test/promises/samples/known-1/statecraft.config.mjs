export default {
  baseURL: "http://127.0.0.1:4702",
  viewports: { tiny: { width: 100, height: 20 } },
  themes: ["light"],
  mask: [".live"],
  checks: { "blank-page": "off" },
  routes: ["faint", "wide", "masked"].map((id) => ({ id, path: `/${id}` })),
};
