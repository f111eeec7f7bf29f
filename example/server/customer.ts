import "server-only";
import { FEATURED_CUSTOMER_ID, type Customer } from "../lib/customer";
import { totalCents } from "../lib/orders";
import { orders } from "./orders";

const name = "Juniper & Pine Supply";
const ownOrders = orders.filter((order) => order.customer === name);

const record: Customer = {
  id: FEATURED_CUSTOMER_ID,
  name,
  segment: "Wholesale partner",
  since: "2023-08-14",
  contacts: [
    { id: "con-1", name: "Purchasing desk", role: "Orders and returns", email: "buying@juniper.example" },
    { id: "con-2", name: "Accounts payable", role: "Invoices", email: "ledger@juniper.example" },
  ],
  metrics: { orderCount: ownOrders.length, lifetimeCents: totalCents(ownOrders) },
  orders: ownOrders,
  activity: [
    { id: "act-3", on: "2026-03-12", summary: "Placed a spring restock order" },
    { id: "act-2", on: "2026-03-10", summary: "Credit limit raised after the annual review" },
    { id: "act-1", on: "2026-03-06", summary: "Asked for deliveries at the north dock" },
  ],
};

export function findCustomer(id: string): Customer | undefined {
  return id === record.id ? record : undefined;
}
