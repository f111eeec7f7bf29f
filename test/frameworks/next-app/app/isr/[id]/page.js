import { Orders } from "../../../orders.js";

export const revalidate = 3600;

export function generateStaticParams() {
  return [{ id: "built" }];
}

export default function Page() {
  return <Orders init={{}} />;
}
