"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { FEATURED_CUSTOMER_ID } from "../lib/customer";
import { Icon } from "./icon";

const LINKS = [
  { label: "Dashboard", icon: "chart", href: "/dashboard" },
  { label: "Orders", icon: "box", href: "/orders" },
  { label: "Customers", icon: "person", href: `/customers/${FEATURED_CUSTOMER_ID}` },
] as const;

export function Navigation(): ReactNode {
  const section = usePathname().split("/")[1];
  return (
    <nav aria-label="Main">
      {LINKS.map(({ label, icon, href }) => (
        <Link key={href} href={href} aria-current={href.split("/")[1] === section ? "page" : undefined}>
          <Icon name={icon} />
          {label}
        </Link>
      ))}
    </nav>
  );
}
