import { connection } from "next/server";
import { List, loadOrders } from "../../../orders.js";

async function cached(id) {
  "use cache";
  return { id, orders: await loadOrders({}) };
}

export default async function Page({ params }) {
  await connection();
  return <List orders={(await cached((await params).id)).orders} />;
}
