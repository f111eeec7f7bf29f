import { orders } from "../../../server/orders";

export function GET(): Response {
  return Response.json({ orders });
}
