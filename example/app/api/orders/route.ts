import * as v from "valibot";
import { orderSchema } from "../../../lib/orders";
import { orders } from "../../../server/orders";

export function GET(): Response {
  return Response.json({ orders });
}

/** The data is fixed, so a new order is confirmed and not kept. */
export async function POST(request: Request): Promise<Response> {
  const draft = v.safeParse(v.pick(orderSchema, ["customer"]), await request.json().catch(() => undefined));
  if (!draft.success) return Response.json({ message: "An order needs a customer." }, { status: 422 });
  const id = `HB-${crypto.randomUUID().slice(0, 4).toUpperCase()}`;
  const order = { ...draft.output, id, placedOn: orders[0]?.placedOn, status: "processing", totalCents: 0 };
  return Response.json(order, { status: 201 });
}
