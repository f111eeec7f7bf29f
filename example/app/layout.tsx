import "@fontsource-variable/inter";
import "./styles/theme.css";
import "./styles/shell.css";
import "./styles/content.css";
import "./styles/states.css";
import "./styles/modal.css";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Navigation } from "../components/navigation";

export const metadata: Metadata = {
  title: "Harbor",
  description: "A commerce-operations console with fictional data.",
};

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en">
      <body>
        <header className="sidebar">
          <p className="brand">
            <span className="logo" aria-hidden="true">
              H
            </span>
            Harbor
          </p>
          <Navigation />
          <p className="workspace">
            <strong>Westport warehouse</strong>Operations team
          </p>
        </header>
        <main>{children}</main>
      </body>
    </html>
  );
}
