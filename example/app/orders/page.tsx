"use client";

import type { ReactNode } from "react";
import { Screen } from "../../components/layout";
import { OrderBrowser } from "../../components/order-browser";
import { Loading, Notice, RetryButton } from "../../components/states";
import { parseOrders } from "../../lib/orders";
import { useResource } from "../../lib/use-resource";

function Content(): ReactNode {
  const resource = useResource("/api/orders", parseOrders);
  if (resource.phase === "loading") return <Loading label="Loading orders" />;
  if (resource.phase === "failed") {
    const label = <span className="outage-label">Sync paused</span>;
    return (
      <Notice state="error" label={label} title="Orders did not load" action={<RetryButton onRetry={resource.retry} />}>
        The order service did not answer as expected. New orders are still being taken.
      </Notice>
    );
  }
  if (resource.data.length === 0) {
    return (
      <Notice state="empty" title="No orders yet">
        Orders from all your sales channels appear here as they are placed.
      </Notice>
    );
  }
  return <OrderBrowser orders={resource.data} />;
}

export default function OrdersPage(): ReactNode {
  return (
    <Screen title="Orders" subtitle="Track every order from payment to doorstep">
      <Content />
    </Screen>
  );
}
