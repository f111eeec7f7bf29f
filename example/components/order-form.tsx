import { useState, type FormEvent, type ReactNode } from "react";
import * as v from "valibot";
import { orderSchema, type Order } from "../lib/orders";

type Phase = "editing" | "invalid" | "saving" | "failed";

async function save(customer: string): Promise<Order> {
  const response = await fetch("/api/orders", { method: "POST", body: JSON.stringify({ customer }) });
  if (!response.ok) throw new Error(`The order service answered ${response.status}.`);
  return v.parse(orderSchema, await response.json());
}

export function OrderForm({ onSaved }: { onSaved: (order: Order) => void }): ReactNode {
  const [customer, setCustomer] = useState("");
  const [phase, setPhase] = useState<Phase>("editing");

  function submit(event: FormEvent): void {
    event.preventDefault();
    if (!customer.trim()) return setPhase("invalid");
    setPhase("saving");
    save(customer.trim()).then(onSaved, () => setPhase("failed"));
  }

  return (
    <form className="form" onSubmit={submit}>
      <label htmlFor="customer">Customer</label>
      <input
        id="customer"
        value={customer}
        aria-invalid={phase === "invalid"}
        onChange={(event) => setCustomer(event.target.value)}
      />
      {phase === "invalid" && <p role="alert">Enter the customer’s name.</p>}
      {phase === "failed" && <p role="alert">The order was not saved. Try again in a moment.</p>}
      <button type="submit" className="button" disabled={phase === "saving"}>
        {phase === "saving" ? "Saving…" : "Save"}
      </button>
    </form>
  );
}
