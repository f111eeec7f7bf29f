import "server-only";
import type { Order } from "../lib/orders";

export const orders: Order[] = [
  {
    id: "HB-7421",
    customer: "Juniper & Pine Supply",
    placedOn: "2026-03-12",
    status: "processing",
    totalCents: 284_000,
  },
  { id: "HB-7420", customer: "Tidewater Ceramics", placedOn: "2026-03-12", status: "on-hold", totalCents: 96_450 },
  { id: "HB-7419", customer: "Alder Street Coffee", placedOn: "2026-03-11", status: "shipped", totalCents: 41_275 },
  { id: "HB-7418", customer: "Foxglove Outfitters", placedOn: "2026-03-11", status: "processing", totalCents: 512_900 },
  { id: "HB-7417", customer: "Marrow Books", placedOn: "2026-03-10", status: "delivered", totalCents: 18_800 },
  { id: "HB-7416", customer: "Juniper & Pine Supply", placedOn: "2026-03-09", status: "shipped", totalCents: 173_520 },
  { id: "HB-7415", customer: "Copperline Cycles", placedOn: "2026-03-08", status: "delivered", totalCents: 229_940 },
  { id: "HB-7414", customer: "Saltmarsh Linens", placedOn: "2026-03-07", status: "delivered", totalCents: 67_300 },
  {
    id: "HB-7413",
    customer: "Juniper & Pine Supply",
    placedOn: "2026-03-06",
    status: "delivered",
    totalCents: 308_150,
  },
];
