// Stands in for an answer that nobody has seen, to find out whether the page would show it.
import { ANY_DATA } from "../../../../src/protocol/outage.js";

const DEPTH = 4;
const ROWS = 3;
/** These would make it a promise, an element or a failure. */
const ABSENT = /^(then|toJSON|\$\$typeof|errors?|_.*)$/;

/** A list of rows that also has every field. */
function anyValue(depth: number): unknown {
  if (depth === 0) return "Sample";
  const inner = anyValue(depth - 1);
  const hasAny = (key: string | symbol): boolean => typeof key === "string" && !ABSENT.test(key) && !/^\d+$/.test(key);
  return new Proxy(Array<unknown>(ROWS).fill(inner), {
    get: (rows, key): unknown => (key in rows || !hasAny(key) ? Reflect.get(rows, key) : inner),
    has: (rows, key) => key in rows || hasAny(key),
  });
}

export function reviveAnyData(): void {
  const { parse } = JSON;
  JSON.parse = (text, reviver): unknown =>
    String(text).includes(ANY_DATA)
      ? parse(text, (_, value: unknown) => (value === ANY_DATA ? anyValue(DEPTH) : value))
      : parse(text, reviver);
  Response.prototype.json = async function (this: Response): Promise<unknown> {
    return JSON.parse(await this.text());
  };
}
