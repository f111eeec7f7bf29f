import * as v from "valibot";
import { isRecord } from "../../shared/is-record.js";
import { closedObject } from "../../shared/schema-problems.js";
import { urlPatternSchema } from "./fields.js";
import { matcherEntries } from "./mocks.js";

export const DERIVATIONS = ["loading", "empty", "error", "long-content", "offline", "unauthorized", "partial"] as const;

export type Derivation = (typeof DERIVATIONS)[number];

export const AUTO_STATES: { id: string; derive?: Derivation | undefined }[] = [
  { id: "success" },
  ...DERIVATIONS.slice(0, 4).map((derive) => ({ id: derive, derive })),
];

const matcherObjectSchema = v.pipe(
  closedObject(matcherEntries),
  v.check(
    (matcher) => Boolean(matcher.url ?? matcher.operation),
    "expected a url or an operation to match, found neither.",
  ),
);
const matcherURLSchema = v.pipe(
  urlPatternSchema,
  v.transform((url): v.InferOutput<typeof matcherObjectSchema> => ({ url })),
);
const matchersSchema = v.optional(
  v.array(v.lazy((input) => (isRecord(input) ? matcherObjectSchema : matcherURLSchema))),
  [],
);

export const dataSchema = closedObject({
  include: matchersSchema,
  exclude: matchersSchema,
});

export type DataOverrides = v.InferOutput<typeof dataSchema>;
