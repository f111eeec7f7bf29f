import { defineConfig } from "statecraft-ui";

function states(route: string, ids: string[]): { id: string; setup: string; ready: string }[] {
  return ids.map((id) => ({
    id,
    setup: `./statecraft/scenarios/${route}.mts`,
    ready: `[data-state="${id === "long-content" ? "success" : id}"]`,
  }));
}

export default defineConfig({
  baseURL: "http://127.0.0.1:3000",
  routes: [
    { id: "dashboard", path: "/dashboard", states: states("dashboard", ["success", "loading", "empty", "error"]) },
    { id: "orders", path: "/orders", states: states("orders", ["success", "loading", "empty", "error"]) },
    {
      id: "customers",
      path: "/customers/cus-1048",
      states: states("customers", [
        "success",
        "loading",
        "unauthorized",
        "forbidden",
        "not-found",
        "error",
        "long-content",
      ]),
    },
  ],
});
