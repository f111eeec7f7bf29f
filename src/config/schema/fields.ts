// Building blocks of the config's schema.
import * as v from "valibot";
import { isRecord } from "../../shared/is-record.js";
import { LIMITS } from "../../shared/limits.js";
import { expected, pathTo } from "../../shared/schema-problems.js";

const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)$/;

export const idSchema = v.pipe(
  v.string(),
  v.regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, expected("an id of lowercase letters, digits and single hyphens")),
  v.maxLength(LIMITS.idLength, expected(`an id of at most ${LIMITS.idLength} characters`)),
  v.check((id) => !WINDOWS_DEVICE.test(id), expected("an id that Windows allows as a file name")),
);

export const textSchema = v.pipe(v.string(), v.regex(/\S/, expected("some text")));

export function wholeNumber(min: number, max: number): v.GenericSchema<number> {
  return v.custom<number>(
    (value) => typeof value === "number" && Number.isInteger(value) && value >= min && value <= max,
    expected(`a whole number from ${min} to ${max}`),
  );
}

export function idOf(item: unknown): unknown {
  return isRecord(item) ? item.id : item;
}

export const idsSchema = v.pipe(
  v.array(v.string(), expected("a list of ids. They are defined on the config")),
  v.minLength(1, expected("at least one id")),
) as v.GenericSchema<readonly string[]>;

/** A list in which no id repeats. */
export function listWithIds<const T extends v.GenericSchema>(
  item: T,
  least: 0 | 1 = 1,
): v.GenericSchema<readonly v.InferInput<T>[], v.InferOutput<T>[]> {
  const schema = v.pipe(
    v.array(item),
    v.minLength(least, expected("at least one item")),
    v.rawCheck(({ dataset, addIssue }) => {
      if (!Array.isArray(dataset.value)) return;
      const seen = new Set<string>();
      for (const [index, id] of dataset.value.map(idOf).entries()) {
        if (typeof id !== "string") continue;
        if (seen.has(id)) addIssue({ message: `expected a unique id, found "${id}" again.`, path: pathTo(index) });
        seen.add(id);
      }
    }),
  );
  return schema as v.GenericSchema<readonly v.InferInput<T>[], v.InferOutput<T>[]>;
}

export const baseURLSchema = v.pipe(
  v.string(),
  v.check(
    (url) => /^https?:\/\/[^?#]+$/i.test(url) && URL.canParse(url),
    expected('an http or https URL with no query or hash, such as "http://localhost:3000"'),
  ),
);

// URL parsers drop tabs and line breaks, which would turn "/\t/x" into "//x".
export const routePathSchema = v.pipe(
  v.string(),
  v.regex(/^(\/(?![/\\])|[#?])\P{Cc}*$/u, expected('a path on the same origin, such as "/orders"')),
);

export const httpURLSchema = v.pipe(
  v.string(),
  v.check((url) => /^https?:\/\//i.test(url) && URL.canParse(url), expected("an http or https URL")),
);

export const urlPatternSchema = v.pipe(
  v.string(),
  v.regex(/^(\/|\*|(http|ws)s?:\/\/)/, expected('a path ("/api/orders"), a glob ("**/orders/*") or a full URL')),
);

export const headersSchema = v.record(
  v.pipe(v.string(), v.regex(/^[\w!#$%&'*+.^`|~-]+$/, expected("a header name"))),
  v.pipe(v.string(), v.regex(/^[ -~\xA0-\xFF]*$/, expected("a header value on one line, in Latin-1"))),
);
