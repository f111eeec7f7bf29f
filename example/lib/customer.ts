import * as v from "valibot";
import { count, day, text, uniqueList } from "./fields";
import { orderSchema, totalCents } from "./orders";

export const FEATURED_CUSTOMER_ID = "cus-1048";

const customerSchema = v.pipe(
  v.object({
    id: text,
    name: text,
    segment: text,
    since: day,
    contacts: v.pipe(
      uniqueList(v.object({ id: text, name: text, role: text, email: v.pipe(v.string(), v.email()) })),
      v.minLength(1),
    ),
    metrics: v.object({ orderCount: count, lifetimeCents: count }),
    orders: uniqueList(orderSchema),
    activity: uniqueList(v.object({ id: text, on: day, summary: text })),
  }),
  v.check(
    ({ metrics, orders }) => metrics.orderCount === orders.length && metrics.lifetimeCents === totalCents(orders),
    "The metrics do not agree with the orders",
  ),
);

export type Customer = v.InferOutput<typeof customerSchema>;

export function parseCustomer(payload: unknown, requestedId: string): Customer {
  const customer = v.parse(customerSchema, payload);
  if (customer.id !== requestedId) throw new Error("The record is not the one that was asked for");
  return customer;
}
