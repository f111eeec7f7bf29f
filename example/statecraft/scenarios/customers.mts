import type { StatecraftScenario } from "statecraft-ui";
import { assertScreen } from "../assertions.mts";
import longCustomer from "../long-customer.json" with { type: "json" };

const API = "**/api/customers/*";
const STATUSES: Record<string, number> = { unauthorized: 401, forbidden: 403, "not-found": 404, error: 500 };

export default {
  async beforeNavigate({ page, state }) {
    const status = STATUSES[state.id];
    if (status) await page.route(API, (route) => route.fulfill({ status, json: { error: state.id } }));
    if (state.id === "loading") await page.route(API, () => {});
    if (state.id === "long-content") await page.route(API, (route) => route.fulfill({ json: longCustomer }));
  },
  async assert(context) {
    if (STATUSES[context.state.id] && (await context.page.getByText(/juniper/i).count()) > 0) {
      throw new Error("A restricted screen shows customer data.");
    }
    await assertScreen(context, {
      success: "buying@juniper.example",
      loading: "Loading the customer",
      unauthorized: "Your session has ended",
      forbidden: "You do not have access",
      "not-found": "Customer not found",
      error: "The customer did not load",
      "long-content": longCustomer.name,
    });
  },
} satisfies StatecraftScenario;
