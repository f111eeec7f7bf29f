// Pure: the numbers by which a count that comes alone is matched with the list that it counts.
import type { ProbedCall } from "../../src/protocol/probe.js";
import { lostItems } from "../mocks/changes/empty.js";
import { isFigure, isTally } from "../mocks/changes/figures.js";
import { samplesOf } from "./samples.js";

/** `rests` are the results once emptied. */
export function talliesOf(results: unknown[], rests: unknown[]): Pick<ProbedCall, "sizes" | "figures" | "isAggregate"> {
  const found = { sizes: [] as number[], figures: [] as ProbedCall["figures"], isAggregate: false };
  for (const [index, result] of results.slice(0, 20).entries()) {
    const rest = rests[index];
    const lengths = lostItems(result, rest, "").map(({ size }) => size);
    if (lengths.length === 0 && rest !== result) found.isAggregate = true;
    if (lengths.length === 0 && !isTally(result)) continue;
    const figures = [...samplesOf([result])].flatMap(([path, [value, ...more]]) =>
      isFigure(value) && more.length === 0 ? { path, value: Number(value) } : [],
    );
    if (lengths.length === 0) found.figures.push(...figures);
    else {
      // What went to zero with the items is their total.
      const after = samplesOf([rest]);
      const totals = figures.filter(({ path, value }) => value > Math.min(...lengths) && after.get(path)?.[0] === "0");
      found.sizes.push(...lengths, ...totals.map(({ value }) => value));
    }
  }
  return found;
}
