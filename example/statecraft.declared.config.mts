// The same 60 cells as statecraft.config.mts, with no code: `statecraft scan --config statecraft.declared.config.mts`.
import { defineConfig } from "statecraft-ui";

const dashboard = "/api/dashboard";
const orders = "/api/orders";
const customer = "/api/customers/*";

export default defineConfig({
  baseURL: "http://127.0.0.1:3000",
  webServer: { command: "npm start -- --hostname 127.0.0.1" },
  routes: [
    {
      id: "dashboard",
      path: "/dashboard",
      states: [
        { id: "success" },
        { id: "loading", mocks: [{ url: dashboard, pending: true }] },
        { id: "empty", mocks: [{ url: dashboard, json: { metrics: [], revenue: [], recentOrders: [] } }] },
        { id: "error", mocks: [{ url: dashboard, abort: true }] },
      ],
    },
    {
      id: "orders",
      path: "/orders",
      states: [
        { id: "success" },
        { id: "loading", mocks: [{ url: orders, pending: true }] },
        { id: "empty", mocks: [{ url: orders, json: { orders: [] } }] },
        { id: "error", mocks: [{ url: orders, status: 503 }] },
      ],
    },
    {
      id: "customers",
      path: "/customers/cus-1048",
      states: [
        { id: "success" },
        { id: "loading", mocks: [{ url: customer, pending: true }] },
        { id: "unauthorized", mocks: [{ url: customer, status: 401 }] },
        { id: "forbidden", mocks: [{ url: customer, status: 403 }] },
        { id: "not-found", mocks: [{ url: customer, status: 404 }] },
        { id: "error", mocks: [{ url: customer, status: 500 }] },
        { id: "long-content", mocks: [{ url: customer, file: "./statecraft/long-customer.json" }] },
      ],
    },
  ],
});
