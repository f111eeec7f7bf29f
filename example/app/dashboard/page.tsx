"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { Card, Metrics, Screen } from "../../components/layout";
import { OrderTable } from "../../components/order-table";
import { Loading, Notice, RetryButton } from "../../components/states";
import { isEmptyDashboard, parseDashboard, type Dashboard } from "../../lib/dashboard";
import { formatDay, formatMoney } from "../../lib/format";
import { useResource } from "../../lib/use-resource";

function RevenueChart({ revenue }: Pick<Dashboard, "revenue">): ReactNode {
  const highest = Math.max(1, ...revenue.map((day) => day.cents));
  return (
    <ol className="chart">
      {revenue.map(({ id, cents }) => (
        <li key={id} title={formatMoney(cents)}>
          <span className="bar" style={{ height: `${(cents / highest) * 85}%` }} />
          {formatDay(id).split(",")[0]}
        </li>
      ))}
    </ol>
  );
}

function Content(): ReactNode {
  const resource = useResource("/api/dashboard", parseDashboard);
  if (resource.phase === "loading") return <Loading label="Loading the dashboard" />;
  if (resource.phase === "failed") {
    return (
      <Notice state="error" title="The dashboard did not load" action={<RetryButton onRetry={resource.retry} />}>
        This week’s figures are out of reach for the moment. Your orders are not affected.
      </Notice>
    );
  }
  if (isEmptyDashboard(resource.data)) {
    return (
      <Notice
        state="empty"
        title="No activity this week"
        action={
          <Link className="button" href="/orders">
            Go to orders
          </Link>
        }
      >
        Revenue and fulfilment figures appear here once the first order comes in.
      </Notice>
    );
  }
  const { metrics, revenue, recentOrders } = resource.data;
  return (
    <div className="stack" data-state="success">
      <Metrics
        items={metrics.map((metric) => ({
          ...metric,
          value: metric.unit === "cents" ? formatMoney(metric.value) : metric.value,
        }))}
      />
      <Card title="Revenue by day">
        <RevenueChart revenue={revenue} />
      </Card>
      <Card title="Recent orders">
        <OrderTable orders={recentOrders} />
      </Card>
    </div>
  );
}

export default function DashboardPage(): ReactNode {
  return (
    <Screen title="Dashboard" subtitle="Sales and fulfilment, 6 to 12 March">
      <Content />
    </Screen>
  );
}
