// Prometheus gives a sample as `[time, "value"]`. Series with labels are a collection like any other.
import { isRecord } from "../../../src/shared/is-record.js";
import type { Fields } from "./dialects/dialect.js";

function isSample(value: unknown): value is [number, string] {
  return Array.isArray(value) && value.length === 2 && typeof value[0] === "number" && typeof value[1] === "string";
}

/** A scalar, or the one sample with no labels that `sum()` and `count()` give, at zero. Undefined for all else. */
export function zeroedSample(document: Fields): Fields | undefined {
  const { resultType, result } = document;
  if (resultType === "scalar" && isSample(result)) return { ...document, result: [result[0], "0"] };
  const only: unknown = resultType === "vector" && Array.isArray(result) && result.length === 1 && result[0];
  if (!isRecord(only) || !isSample(only.value) || Object.keys(only.metric ?? {}).length > 0) return undefined;
  return { ...document, result: [{ ...only, value: [only.value[0], "0"] }] };
}
