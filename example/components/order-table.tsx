import type { ReactNode } from "react";
import { formatDay, formatMoney } from "../lib/format";
import type { Order } from "../lib/orders";

export const STATUS_LABELS: Record<Order["status"], string> = {
  processing: "Processing",
  shipped: "Shipped",
  delivered: "Delivered",
  "on-hold": "On hold",
};

export function OrderTable({ orders, onOpen }: { orders: Order[]; onOpen?: (order: Order) => void }): ReactNode {
  return (
    <table className="orders">
      <thead>
        <tr>
          <th>Order</th>
          <th>Customer</th>
          <th>Placed</th>
          <th>Status</th>
          <th className="amount">Total</th>
        </tr>
      </thead>
      <tbody>
        {orders.map((order) => (
          <tr key={order.id}>
            <td className="order-id">
              {onOpen ? (
                <button type="button" className="link" onClick={() => onOpen(order)}>
                  {order.id}
                </button>
              ) : (
                order.id
              )}
            </td>
            <td className="buyer">{order.customer}</td>
            <td className="placed muted">{formatDay(order.placedOn)}</td>
            <td className="status">
              <span className={`badge ${order.status}`}>{STATUS_LABELS[order.status]}</span>
            </td>
            <td className="amount">{formatMoney(order.totalCents)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
