// The states behind a click: `statecraft scan --config statecraft.steps.config.mts`.
import { defineConfig } from "statecraft-ui";

const open = { click: "text=New order" };
const save = { click: "text=Save" };

export default defineConfig({
  baseURL: "http://127.0.0.1:3000",
  webServer: { command: "npm start -- --hostname 127.0.0.1" },
  routes: [
    {
      id: "orders",
      path: "/orders",
      states: [
        { id: "drawer", steps: [{ click: "text=HB-7416" }] },
        { id: "dialog", steps: [open] },
        { id: "invalid", steps: [open, save] },
        {
          id: "refused",
          steps: [open, { fill: "#customer", value: "Ada" }, save],
          mocks: [{ url: "/api/orders", method: "POST", status: 500 }],
        },
      ],
    },
  ],
});
