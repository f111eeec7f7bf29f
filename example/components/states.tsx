import type { ReactNode } from "react";
import { Icon } from "./icon";

const ICONS = { empty: "box", error: "alert", unauthorized: "lock", forbidden: "lock", "not-found": "search" } as const;

export type NoticeState = keyof typeof ICONS;

interface NoticeProps {
  state: NoticeState;
  title: string;
  label?: ReactNode;
  action?: ReactNode;
  children: ReactNode;
}

export function Notice({ state, title, label, action, children }: NoticeProps): ReactNode {
  return (
    <section className="card notice" data-state={state} role={state === "empty" ? "status" : "alert"}>
      <span className="emblem">
        <Icon name={ICONS[state]} />
      </span>
      {label}
      <h2>{title}</h2>
      <p className="muted">{children}</p>
      {action}
    </section>
  );
}

export function RetryButton({ onRetry }: { onRetry: () => void }): ReactNode {
  return (
    <button type="button" className="button" onClick={onRetry}>
      Try again
    </button>
  );
}

function SkeletonCard({ lines }: { lines: number }): ReactNode {
  return (
    <div className="card skeleton">
      {Array.from({ length: lines }, (_, line) => (
        <span key={line} />
      ))}
    </div>
  );
}

export function Loading({ label }: { label: string }): ReactNode {
  return (
    <div className="stack" data-state="loading" role="status" aria-busy="true">
      <div className="metrics">
        {[1, 2, 3, 4].map((card) => (
          <SkeletonCard key={card} lines={2} />
        ))}
      </div>
      <SkeletonCard lines={7} />
      <p className="muted">{label}…</p>
    </div>
  );
}
