import { findCustomer } from "../../../../server/customer";

export async function GET(_request: Request, { params }: { params: Promise<{ id: string }> }): Promise<Response> {
  const customer = findCustomer((await params).id);
  return customer ? Response.json(customer) : Response.json({ error: "Customer not found" }, { status: 404 });
}
