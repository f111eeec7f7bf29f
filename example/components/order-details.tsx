import type { ReactNode } from "react";
import { formatDay, formatMoney } from "../lib/format";
import type { Order } from "../lib/orders";
import { STATUS_LABELS } from "./order-table";

export function OrderDetails({ order }: { order: Order }): ReactNode {
  const facts = {
    Customer: order.customer,
    Placed: formatDay(order.placedOn),
    Status: STATUS_LABELS[order.status],
    Total: formatMoney(order.totalCents),
  };
  return (
    <dl className="details">
      {Object.entries(facts).map(([label, value]) => (
        <div key={label}>
          <dt className="muted small">{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
