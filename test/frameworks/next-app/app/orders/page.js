import { connection } from "next/server";
import { Orders } from "../../orders.js";

// The fetch asks for the data cache, which a mocked answer must never enter.
export default async function Page() {
  await connection();
  return <Orders init={{ cache: "force-cache" }} />;
}
