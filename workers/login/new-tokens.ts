// Pure: takes the new tokens out of what a page has stored, and nothing else, so that no cell leaves a trace in the next.
import { isTokenOrTime } from "../../src/inputs/values.js";

export type Change = [old: string, now: string];

function parse(value: unknown): unknown {
  try {
    return typeof value === "string" && /^[[{"]/.test(value) ? JSON.parse(value) : undefined;
  } catch {
    return undefined;
  }
}

/** `old`, with the values that `takes` wants from the same places in `now`. JSON inside a text counts as structure. */
export function merge(old: unknown, now: unknown, takes: (change: Change) => boolean): unknown {
  if (old === now || now === undefined || now === null || old === null || typeof old !== typeof now) return old;
  const inner = parse(old);
  if (inner !== undefined) {
    const merged = JSON.stringify(merge(inner, parse(now), takes));
    return merged === JSON.stringify(inner) ? old : merged;
  }
  if (typeof old === "string" || typeof old === "number")
    return now !== "" && takes([String(old), String(now as string | number)]) ? now : old;
  if (typeof old !== "object") return old;
  const entries = Object.entries(old).map(([key, value]): [string, unknown] => [
    key,
    merge(value, Reflect.get(now as object, key), takes),
  ]);
  return Array.isArray(old) ? entries.map(([, value]) => value) : Object.fromEntries(entries);
}

/** With a token that was sent to the server come the other tokens and their times of expiry. */
export function withNewTokens<T>(old: T, now: unknown, isExchanged: (change: Change) => boolean): [T, Change[]] {
  const exchanged: Change[] = [];
  const merged = merge(old, now, (change) => {
    const [was, is] = change;
    if (isExchanged(change)) exchanged.push(change);
    return exchanged.includes(change) || [was, is].every((value) => isTokenOrTime(value));
  });
  return [exchanged.length > 0 ? (merged as T) : old, exchanged];
}
