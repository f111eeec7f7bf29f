// Pure: the states of `derive: "partial"`, one for each data request.
import { stateIdFor } from "../../../config/make-ids.js";
import type { JudgedCall } from "../../../protocol/probe.js";
import { wordsOf } from "../../../shared/words.js";

const FILLER = /^(api|rest|v\d+|json|php|graphql|trpc)$/;

/** The last parts of what names a call: its operation, or else its path and what of its query picks it. */
function nameOf({ url, operation }: JudgedCall, parts: number): string {
  const { pathname, searchParams } = new URL(url);
  const segments = [...pathname.split("/"), ...searchParams.values()]
    .map((segment) => wordsOf(segment).filter((word) => !FILLER.test(word)))
    .filter((words) => words.length > 0);
  return (operation ? wordsOf(operation) : segments.slice(-parts).flat()).join("-") || "data";
}

/** Each is as short as tells it from the others. `taken` has the route's ids, and gains these. */
export function partialIds(family: string, calls: JudgedCall[], taken: Set<string>): string[] {
  return calls.map((call) => {
    const isDistinct = (parts: number): boolean =>
      calls.every((other) => other === call || nameOf(other, parts) !== nameOf(call, parts));
    return stateIdFor(`${family}-${nameOf(call, [1, 2, 3].find(isDistinct) ?? 1)}`, taken);
  });
}
