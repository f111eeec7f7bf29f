import type { ReactNode } from "react";
import type { Customer } from "../lib/customer";
import { formatDay, formatMoney } from "../lib/format";
import { Card, Metrics } from "./layout";
import { OrderTable } from "./order-table";

export function CustomerProfile({ customer }: { customer: Customer }): ReactNode {
  const { orderCount, lifetimeCents } = customer.metrics;
  return (
    <div className="stack" data-state="success">
      <section className="card identity">
        <span className="emblem" aria-hidden="true">
          {customer.name.slice(0, 1)}
        </span>
        <div>
          <h2>{customer.name}</h2>
          <p className="muted">
            {customer.segment} · since {formatDay(customer.since)}
          </p>
        </div>
      </section>
      <div className="columns">
        <Card title="Contacts">
          <ul className="entries">
            {customer.contacts.map((contact) => (
              <li key={contact.id}>
                <strong>{contact.name}</strong> <span className="muted">· {contact.role}</span>
                <p className="email">
                  <a href={`mailto:${contact.email}`}>{contact.email}</a>
                </p>
              </li>
            ))}
          </ul>
        </Card>
        <Card title="Activity">
          <ol className="entries">
            {customer.activity.map((event) => (
              <li key={event.id}>
                {event.summary}
                <p className="muted small">{formatDay(event.on)}</p>
              </li>
            ))}
          </ol>
        </Card>
      </div>
      <Metrics
        items={[
          { label: "Orders", value: orderCount },
          { label: "Lifetime value", value: formatMoney(lifetimeCents) },
          { label: "Average order", value: formatMoney(orderCount ? lifetimeCents / orderCount : 0) },
          { label: "Contacts", value: customer.contacts.length },
        ]}
      />
      <Card title="Orders">
        <OrderTable orders={customer.orders} />
      </Card>
    </div>
  );
}
