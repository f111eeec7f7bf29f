import assert from "node:assert/strict";
import { test } from "node:test";
import { parseCustomer } from "../../example/lib/customer.js";
import { isEmptyDashboard, parseDashboard } from "../../example/lib/dashboard.js";
import { filterOrders, parseOrders, summarize } from "../../example/lib/orders.js";
import customer from "../../example/statecraft/long-customer.json" with { type: "json" };

const order = { id: "A", customer: "Ash", placedOn: "2026-03-01", status: "on-hold", totalCents: 250 };

test("orders: malformed records and duplicate ids are rejected, and the summary follows the list", () => {
  const orders = parseOrders({ orders: [order, { ...order, id: "B", customer: "Birch", status: "processing" }] });
  assert.deepEqual(summarize(orders), { count: 2, valueCents: 500, open: 1, held: 1 });
  assert.deepEqual(filterOrders(orders, " birch", "processing"), [orders[1]]);
  assert.deepEqual(filterOrders(orders, "birch", "on-hold"), []);
  for (const flaw of [
    { id: " " },
    { totalCents: 1.5 },
    { totalCents: 2 ** 53 },
    { status: "lost" },
    { placedOn: "2026-02-30" },
  ]) {
    assert.throws(() => parseOrders({ orders: [{ ...order, ...flaw }] }));
  }
  assert.throws(() => parseOrders({ orders: [order, order] }), /Duplicate/);
});

test("dashboard: no data is empty, and a broken contract is not", () => {
  const empty = { metrics: [], revenue: [], recentOrders: [] };
  assert.equal(isEmptyDashboard(parseDashboard(empty)), true);
  assert.equal(isEmptyDashboard(parseDashboard({ ...empty, recentOrders: [order] })), false);
  assert.throws(() => parseDashboard({}));
  assert.throws(() => parseDashboard({ ...empty, revenue: [{ id: "soon", cents: 1 }] }));
});

test("customer: nested data, totals and identity are checked", () => {
  assert.deepEqual(parseCustomer(customer, customer.id), customer);
  assert.throws(() => parseCustomer(customer, "cus-1"), /asked for/);
  for (const flaw of [
    { contacts: [{ ...customer.contacts[0], email: "nobody" }] },
    { contacts: [customer.contacts[0], customer.contacts[0]] },
    { activity: [customer.activity[0], customer.activity[0]] },
    { metrics: { ...customer.metrics, lifetimeCents: 1 } },
    { metrics: { ...customer.metrics, orderCount: 2 } },
    { orders: [null] },
  ]) {
    assert.throws(() => parseCustomer({ ...customer, ...flaw }, customer.id));
  }
});
