import { createRequire } from "node:module";

export function ownVersion(): string {
  return (createRequire(import.meta.url)("statecraft-ui/package.json") as { version: string }).version;
}
