"use client";

import Link from "next/link";
import { useParams } from "next/navigation";
import { useCallback, type ReactNode } from "react";
import { CustomerProfile } from "../../../components/customer-profile";
import { Screen } from "../../../components/layout";
import { Loading, Notice, RetryButton, type NoticeState } from "../../../components/states";
import { parseCustomer } from "../../../lib/customer";
import { useResource } from "../../../lib/use-resource";

const REFUSALS: Record<number, [state: NoticeState, title: string, text: string]> = {
  401: ["unauthorized", "Your session has ended", "Sign in again to see customer records."],
  403: [
    "forbidden",
    "You do not have access",
    "Customer records are open to account managers. Ask an admin for the role.",
  ],
  404: ["not-found", "Customer not found", "The record may have been merged or removed, or the link is wrong."],
};

function Content({ id }: { id: string }): ReactNode {
  const parse = useCallback((payload: unknown) => parseCustomer(payload, id), [id]);
  const resource = useResource(`/api/customers/${encodeURIComponent(id)}`, parse);
  if (resource.phase === "loading") return <Loading label="Loading the customer" />;
  if (resource.phase === "ready") return <CustomerProfile customer={resource.data} />;
  const refusal = REFUSALS[resource.status ?? 0];
  if (refusal) {
    const [state, title, text] = refusal;
    return (
      <Notice
        state={state}
        title={title}
        action={
          <Link className="button" href="/dashboard">
            Back to the dashboard
          </Link>
        }
      >
        {text}
      </Notice>
    );
  }
  return (
    <Notice state="error" title="The customer did not load" action={<RetryButton onRetry={resource.retry} />}>
      The record could not be read. Nothing has been changed.
    </Notice>
  );
}

export default function CustomerPage(): ReactNode {
  const { id } = useParams<{ id: string }>();
  return (
    <Screen title="Customer" subtitle="Contacts, orders and recent activity">
      <Content id={id} />
    </Screen>
  );
}
