import * as v from "valibot";
import { count, day, text, uniqueList } from "./fields";
import { orderSchema } from "./orders";

const dashboardSchema = v.object({
  metrics: uniqueList(
    v.object({ id: text, label: text, value: count, unit: v.picklist(["cents", "count"]), note: text }),
  ),
  revenue: uniqueList(v.object({ id: day, cents: count })),
  recentOrders: uniqueList(orderSchema),
});

export type Dashboard = v.InferOutput<typeof dashboardSchema>;

export function parseDashboard(payload: unknown): Dashboard {
  return v.parse(dashboardSchema, payload);
}

export function isEmptyDashboard({ metrics, revenue, recentOrders }: Dashboard): boolean {
  return metrics.length + revenue.length + recentOrders.length === 0;
}
