export default {
  baseURL: "http://127.0.0.1:4810",
  viewports: { tiny: { width: 32, height: 24 } },
  themes: ["light"],
  routes: [
    { id: "steady", path: "/steady", states: [{ id: "success" }, { id: "twin" }, { id: "empty", derive: "empty" }] },
    { id: "changed", path: "/changed" },
    { id: "broken", path: "/broken" },
  ],
};
