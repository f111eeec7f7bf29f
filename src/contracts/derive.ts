import * as v from "valibot";
import { urlPatternSchema } from "./fields.js";
import { matcherEntries } from "./mocks.js";
import { closedObject, isRecord } from "./problems.js";

export const DERIVATIONS = ["loading", "empty", "error", "long-content", "offline", "unauthorized"] as const;

export type Derivation = (typeof DERIVATIONS)[number];

export const AUTO_STATES = [{ id: "success" }, ...DERIVATIONS.slice(0, 4).map((derive) => ({ id: derive, derive }))];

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
  /** Requests that derived states must change. */
  include: matchersSchema,
  /** Requests that must stay real. */
  exclude: matchersSchema,
});

export type DataOverrides = v.InferOutput<typeof dataSchema>;

/** A request that a page made when it was probed. Its response stays in the thread. */
export interface ProbedRequest {
  method: string;
  /** Without its query, and with `*` for each id. */
  url: string;
  operation: string | undefined;
  role: "data" | "session" | "other";
  reason: string;
  isOnServer?: boolean;
  hasList: boolean;
  /** Where its response has text that was on the screen and may grow. */
  textPaths: string[];
}

export interface Link {
  url: string;
  text: string;
  /** It asks for a download, or for a method other than GET. */
  isAction: boolean;
}

export interface Probe {
  isHtml: boolean;
  asksForPassword: boolean;
  links: Link[];
  requests: ProbedRequest[];
  /** Why data that comes with the HTML is out of reach, should there be no other. */
  serverReach: string;
  /** The content fingerprint of the page with its real data. */
  look: string | undefined;
}

const ID_SHAPES = [
  /^\d+$/,
  /^\d{4}-\d\d-\d\d/,
  /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i,
  /^(?=.*\d)[\da-f]{7,}$/i,
  /^[a-z]{1,10}[-_]\d+$/i,
  /^[a-z]{0,10}\d{3,}$/i,
  /^\d+-[a-z]/i,
  /^(?=.*\d.*\d)[a-z\d_]{12,}$/i,
  /^(?=(.*[A-Z]){4})(?=.*[a-z])[\w-]{16,}$/,
];

/** Whether a path segment names one record rather than one kind of page. */
export function isIdSegment(segment: string): boolean {
  return segment.length > 200 || ID_SHAPES.some((shape) => shape.test(segment));
}
