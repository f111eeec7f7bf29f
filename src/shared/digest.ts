import { createHash } from "node:crypto";

export function digest(data: string | Buffer): string {
  return createHash("sha256").update(data).digest("base64").slice(0, 12);
}
