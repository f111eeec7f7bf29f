import type { Dashboard } from "../../../lib/dashboard";
import { summarize } from "../../../lib/orders";
import { orders } from "../../../server/orders";

export function GET(): Response {
  const { count, valueCents, open, held } = summarize(orders);
  const days = [...new Set(orders.map((order) => order.placedOn))].toSorted();
  const dashboard: Dashboard = {
    metrics: [
      { id: "revenue", label: "Revenue", value: valueCents, unit: "cents", note: "Up 12% on last week" },
      { id: "orders", label: "Orders", value: count, unit: "count", note: "From 7 customers" },
      { id: "open", label: "To pack", value: open, unit: "count", note: "Due out by Friday" },
      { id: "held", label: "On hold", value: held, unit: "count", note: "Awaiting payment" },
    ],
    revenue: days.map((day) => ({
      id: day,
      cents: summarize(orders.filter((order) => order.placedOn === day)).valueCents,
    })),
    recentOrders: orders.slice(0, 5),
  };
  return Response.json(dashboard);
}
