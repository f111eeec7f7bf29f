import { loadOrders } from "../../orders.js";

export { List as default } from "../../orders.js";

export function getStaticPaths() {
  return { paths: [], fallback: "blocking" };
}

export async function getStaticProps() {
  return { props: { orders: await loadOrders({}) }, revalidate: 3600 };
}
