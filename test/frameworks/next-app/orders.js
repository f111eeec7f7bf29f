export async function Orders({ init }) {
  return <List orders={await loadOrders(init)} />;
}

export async function loadOrders(init = { cache: "no-store" }) {
  const response = await fetch(`${process.env.API_URL}/orders`, init);
  if (!response.ok) throw new Error(`The API answered ${response.status}.`);
  return response.json();
}

export function List({ orders }) {
  return <p>{orders.map((order) => order.name).join(", ") || "No orders"}</p>;
}
