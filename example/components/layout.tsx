import type { ReactNode } from "react";

export function Screen({
  title,
  subtitle,
  children,
}: {
  title: string;
  subtitle: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="stack">
      <div>
        <h1>{title}</h1>
        <p className="muted">{subtitle}</p>
      </div>
      {children}
    </div>
  );
}

export function Card({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="card">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function Metrics({ items }: { items: { label: string; value: string | number; note?: string }[] }): ReactNode {
  return (
    <dl className="metrics">
      {items.map(({ label, value, note }) => (
        <div className="card" key={label}>
          <dt className="muted">{label}</dt>
          <dd className="figure">{value}</dd>
          {note && <dd className="muted small">{note}</dd>}
        </div>
      ))}
    </dl>
  );
}
