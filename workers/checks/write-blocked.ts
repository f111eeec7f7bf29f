import { withoutHostAndIds } from "../common/subjects.js";
import type { Check } from "./check.js";

export function describeBlocked([first, ...others]: string[]): string {
  const more = others.length > 0 ? ` So ${others.length > 1 ? "were" : "was"} ${others.join(" , ")} .` : "";
  return `${first} was blocked, and did not reach the server.${more} Mock it, or set writes: "allow". If it only reads, add it to data.include.`;
}

export const writeBlocked: Check<"write-blocked"> = {
  id: "write-blocked",
  firesWhen: "After a step or an `afterNavigate` hook, a possible write that no mock answers was kept from the server.",
  defaultLevel: "warn",
  rank: 12,
  afterVisit: ({ blockedWrites }) =>
    blockedWrites && {
      message: describeBlocked(blockedWrites),
      subject: [...new Set(blockedWrites.map(withoutHostAndIds))].toSorted().join(", "),
    },
};
