import type { StatecraftScenario } from "statecraft-ui";
import { assertScreen } from "../assertions.mts";

const API = "**/api/dashboard";

export default {
  async beforeNavigate({ page, state }) {
    if (state.id === "loading") await page.route(API, () => {});
    if (state.id === "empty")
      await page.route(API, (route) => route.fulfill({ json: { metrics: [], revenue: [], recentOrders: [] } }));
    if (state.id === "error") await page.route(API, (route) => route.abort());
  },
  assert: (context) =>
    assertScreen(context, {
      success: "Revenue by day",
      loading: "Loading the dashboard",
      empty: "No activity this week",
      error: "The dashboard did not load",
    }),
} satisfies StatecraftScenario;
