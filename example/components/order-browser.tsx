import { useState, type ReactNode } from "react";
import { formatMoney } from "../lib/format";
import { filterOrders, ORDER_STATUSES, summarize, type Order } from "../lib/orders";
import { Metrics } from "./layout";
import { Modal } from "./modal";
import { OrderDetails } from "./order-details";
import { OrderForm } from "./order-form";
import { OrderTable, STATUS_LABELS } from "./order-table";

interface Filters {
  q: string;
  status: string;
}

function readFilters(): Filters {
  const query = new URLSearchParams(location.search);
  return { q: query.get("q") ?? "", status: ORDER_STATUSES.find((status) => status === query.get("status")) ?? "" };
}

/** Rendered only in the browser, once the orders are in, so it can read the URL directly. */
export function OrderBrowser({ orders: loaded }: { orders: Order[] }): ReactNode {
  const [orders, setOrders] = useState(loaded);
  const [opened, setOpened] = useState<Order | "new">();
  const [filters, setFilters] = useState(readFilters);
  const summary = summarize(orders);
  const matches = filterOrders(orders, filters.q, filters.status);

  function update(change: Partial<Filters>): void {
    const next = { ...filters, ...change };
    setFilters(next);
    const url = new URL(location.href);
    url.search = new URLSearchParams(Object.entries(next).filter(([, value]) => value)).toString();
    history.replaceState(null, "", url);
  }

  function add(order: Order): void {
    setOrders([order, ...orders]);
    setOpened(undefined);
  }

  return (
    <div className="stack" data-state="success">
      <Metrics
        items={[
          { label: "Orders", value: summary.count },
          { label: "Order value", value: formatMoney(summary.valueCents) },
          { label: "To pack", value: summary.open },
          { label: "On hold", value: summary.held },
        ]}
      />
      <section className="card">
        <div className="toolbar">
          <input
            type="search"
            aria-label="Search orders"
            placeholder="Search orders"
            value={filters.q}
            onChange={(event) => update({ q: event.target.value })}
          />
          <select
            aria-label="Status"
            value={filters.status}
            onChange={(event) => update({ status: event.target.value })}
          >
            <option value="">All statuses</option>
            {ORDER_STATUSES.map((status) => (
              <option key={status} value={status}>
                {STATUS_LABELS[status]}
              </option>
            ))}
          </select>
          <button type="button" className="button" onClick={() => setOpened("new")}>
            New order
          </button>
        </div>
        {matches.length > 0 ? (
          <OrderTable orders={matches} onOpen={setOpened} />
        ) : (
          <p className="muted">No order matches these filters.</p>
        )}
      </section>
      {opened === "new" && (
        <Modal kind="dialog" title="New order" onClose={() => setOpened(undefined)}>
          <OrderForm onSaved={add} />
        </Modal>
      )}
      {typeof opened === "object" && (
        <Modal kind="drawer" title={`Order ${opened.id}`} onClose={() => setOpened(undefined)}>
          <OrderDetails order={opened} />
        </Modal>
      )}
    </div>
  );
}
