import path from "node:path";
import * as v from "valibot";
import { plural } from "../../shared/plural.js";
import { closedObject, expected } from "../../shared/schema-problems.js";
import { headersSchema, textSchema, urlPatternSchema, wholeNumber } from "./fields.js";

function isJson(value: unknown): boolean {
  try {
    return JSON.stringify(value) !== undefined;
  } catch {
    return false;
  }
}

export const matcherEntries = {
  url: v.optional(urlPatternSchema),
  method: v.optional(v.pipe(v.string(), v.regex(/^[a-z]+$/i, expected('an HTTP method, such as "POST"')))),
  operation: v.optional(textSchema),
};

const fields = closedObject({
  ...matcherEntries,
  status: v.optional(wholeNumber(200, 599)),
  headers: v.optional(headersSchema),
  json: v.optional(v.custom<unknown>(isJson, expected("a value that JSON can hold"))),
  body: v.optional(v.string()),
  file: v.optional(textSchema),
  pending: v.optional(v.boolean()),
  abort: v.optional(v.boolean()),
  optional: v.optional(v.boolean()),
  times: v.optional(wholeNumber(1, 1_000_000)),
});

export type Mock = v.InferOutput<typeof fields>;

function answersOf(mock: Mock): string[] {
  const bodies = (["json", "body", "file"] as const).filter((key) => mock[key] !== undefined);
  const isReply = bodies.length === 0 && (mock.status !== undefined || mock.headers !== undefined);
  return [
    ...bodies,
    ...(isReply ? ["status or headers"] : []),
    ...(["pending", "abort"] as const).filter((key) => mock[key]),
  ];
}

export const mockSchema = v.pipe(
  fields,
  v.check((mock) => Boolean(mock.url ?? mock.operation), "expected a url or an operation to match, found neither."),
  v.check(
    (mock) => answersOf(mock).length === 1,
    ({ input }) =>
      `expected one answer (status, json, body, file, pending or abort), found ${answersOf(input).join(" and ") || "none"}.`,
  ),
);

/** What an answer may count. `paths` are where it was seen to have their sizes. */
export interface Counts {
  collections: string[];
  paths?: string[];
}

/** Instead of an answer: let the real request through, and change what comes back or whom it comes from. */
export type LiveChange = {
  /** Its messages are changed one by one, as they come. */
  isStream?: boolean;
  /** The visit tries which texts may grow, and those only get an unseen mark. */
  isTrial?: boolean;
} & (
  | { change: "none" | "anonymous" }
  | { change: "lengthen"; paths: string[] }
  /** A message that still has a value at one of `itemPaths` is an item itself, and is dropped. */
  | { change: "empty"; pageNames?: string[]; counts?: Counts; stream?: { itemPaths: string[]; collections: string[] } }
  /** For an answer that stays real, apart from its counts of these collections. */
  | ({ change: "uncount" } & Counts)
);

export interface DerivedMock extends Mock {
  live?: LiveChange;
}

/** A mock as a capture thread gets it: its JSON is text, and its file path is absolute. */
export interface CellMock extends Omit<DerivedMock, "json"> {
  /** The cell fails unless "each" such mock is used, or unless at least one of those marked "any" is. */
  proof: "each" | "any" | "none";
  isDerived: boolean;
  /** It is a state's own, and not its route's or the config's. */
  isStates?: boolean;
  /** Its `body` was given as `json`, which a protocol may wrap. */
  isJson?: boolean;
}

export function describeMock({ method, url, operation }: Pick<Mock, "method" | "url" | "operation">): string {
  return [method?.toUpperCase(), url, operation && `operation ${operation}`].filter(Boolean).join(" ");
}

/** A GraphQL server reports failure with status 200. */
export function isFailure({ abort, status = 200, body = "" }: CellMock): boolean {
  return Boolean(abort) || status >= 400 || /^\{("data":null,)?"errors":\[\{/.test(body);
}

/** The others only keep an answer real, or in step with the ones that are changed. */
export function forcesState({ live }: Pick<DerivedMock, "live">): boolean {
  return live?.change !== "none" && live?.change !== "uncount";
}

const LIVE_CHANGES: Record<LiveChange["change"], string> = {
  none: "stays real",
  anonymous: "is sent without the login",
  lengthen: "answers with long texts",
  empty: "answers with empty lists",
  uncount: "counts nothing",
};

/** Such as "GET /api/orders answers 500". It holds nothing of the body. */
export function describeAnswer(mock: CellMock): string {
  const { live, pending, abort, status, file, times } = mock;
  const fault = (pending && "never answers") || (abort && "fails with no answer");
  const answer = `answers ${status ?? 200}${file ? ` with ${path.basename(file)}` : ""}`;
  const what = fault || (live && LIVE_CHANGES[live.change]) || answer;
  return `${describeMock(mock)} ${what}${times ? `, ${plural(times, "time")}` : ""}`;
}
