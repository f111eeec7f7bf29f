import type { StatecraftScenario } from "statecraft-ui";
import { assertScreen } from "../assertions.mts";

const TEXTS = { success: "HB-7421", loading: "Loading orders", empty: "No orders yet", error: "Orders did not load" };

export default {
  async beforeNavigate({ page, state }) {
    if (state.id === "success") return;
    await page.route("**/api/orders", async (route) => {
      if (state.id === "empty") await route.fulfill({ json: { orders: [] } });
      if (state.id === "error") await route.fulfill({ status: 503, json: { error: "Unavailable" } });
      // Left unanswered, the request keeps the page loading.
    });
  },
  assert: (context) => assertScreen(context, TEXTS),
} satisfies StatecraftScenario;
