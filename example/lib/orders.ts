import * as v from "valibot";
import { count, day, text, uniqueList } from "./fields";

export const ORDER_STATUSES = ["processing", "shipped", "delivered", "on-hold"] as const;

export const orderSchema = v.object({
  id: text,
  customer: text,
  placedOn: day,
  status: v.picklist(ORDER_STATUSES),
  totalCents: count,
});

export type Order = v.InferOutput<typeof orderSchema>;

export function parseOrders(payload: unknown): Order[] {
  return v.parse(v.object({ orders: uniqueList(orderSchema) }), payload).orders;
}

export function totalCents(orders: Order[]): number {
  return orders.reduce((sum, order) => sum + order.totalCents, 0);
}

export function summarize(orders: Order[]): { count: number; valueCents: number; open: number; held: number } {
  const withStatus = (status: Order["status"]): number => orders.filter((order) => order.status === status).length;
  return {
    count: orders.length,
    valueCents: totalCents(orders),
    open: withStatus("processing"),
    held: withStatus("on-hold"),
  };
}

export function filterOrders(orders: Order[], search: string, status: string): Order[] {
  const words = search.trim().toLowerCase();
  return orders.filter(
    (order) => (!status || order.status === status) && `${order.id} ${order.customer}`.toLowerCase().includes(words),
  );
}
