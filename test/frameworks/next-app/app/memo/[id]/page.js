import { unstable_cache } from "next/cache";
import { connection } from "next/server";
import { List, loadOrders } from "../../../orders.js";

export default async function Page({ params }) {
  await connection();
  return <List orders={await unstable_cache(() => loadOrders(), [(await params).id])()} />;
}
