import type { Execution } from "./schema.js";

export function isApprovable({ screenshotPath, failures }: Execution): boolean {
  return screenshotPath !== null && failures.every(({ code }) => code === "VISUAL_CHANGE");
}
