// Pure: turns a page's calls into the mocks of a derived state, or the reason that it has no such state.
import type { Derivation } from "../../../config/schema/derive.js";
import { forcesState, type DerivedMock } from "../../../config/schema/mocks.js";
import { keyOfCall, type JudgedCall, type ProbedCall } from "../../../protocol/probe.js";
import { stemsOf } from "../../../shared/words.js";

type Answer = Partial<DerivedMock>;

export const NO_LIST_SHOWN = "No list of its data is on the screen.";
const STAYS_REAL: Answer = { live: { change: "none" } };

function failing(status: number, message: string): Answer {
  return { status, json: { message, error: message, errors: [{ message }] } };
}

const SERVER_ERROR = failing(500, "Internal server error");

/** The more exact come first, so that /users/* cannot take /users/me. */
function toMocks(answers: [ProbedCall, Answer][]): DerivedMock[] {
  const vagueness = ({ url, operation }: ProbedCall): number =>
    url.split("*").length * 4 + Number(!url.includes("?")) * 2 + Number(!operation);
  return answers
    .toSorted(([a], [b]) => vagueness(a) - vagueness(b))
    .map(([{ url, method, operation }, answer]) => ({ url, method, operation, ...answer }));
}

/** The mocks of an experiment on one call. */
export function interferenceFor(call: ProbedCall, how: "hold" | "fail", all: ProbedCall[]): DerivedMock[] {
  const others = all.filter((other) => keyOfCall(other) !== keyOfCall(call));
  return toMocks([
    ...others.map((other): [ProbedCall, Answer] => [other, STAYS_REAL]),
    [call, how === "hold" ? { pending: true } : SERVER_ERROR],
  ]);
}

/** The mocks of a visit in which the texts that would grow only get an unseen mark. */
export function trialFor(calls: ProbedCall[]): DerivedMock[] {
  const marking = ({ textPaths: paths, isStream }: ProbedCall): Answer => ({
    live: paths.length > 0 ? { change: "lengthen", paths, isStream, isTrial: true } : { change: "none", isTrial: true },
  });
  return toMocks(calls.map((call) => [call, marking(call)]));
}

/** A list of which nothing is on the screen may feed a chart. Beside a record that is, it is more likely a detail. */
function listsToEmpty(all: JudgedCall[]): JudgedCall[] {
  const data = all.filter(({ role }) => role === "data");
  const isRecordPage =
    data.some(({ shownIn }) => shownIn.length > 0) && data.every(({ listShownIn }) => listShownIn.length === 0);
  return data.filter(
    ({ collections, shownIn, listShownIn }) =>
      collections.length > 0 && !isRecordPage && (listShownIn.length > 0 || shownIn.length === 0),
  );
}

/** As /orders/stats is to /orders, and order.stats to order.list. */
function isBeside(call: ProbedCall, list: ProbedCall): boolean {
  if (!call.operation || !list.operation) return !call.operation && `${call.url}/`.startsWith(`${list.url}/`);
  const routerOf = (operation: string): string => operation.slice(0, operation.lastIndexOf(".") + 1);
  return routerOf(call.operation) !== "" && routerOf(call.operation) === routerOf(list.operation);
}

function emptying(call: JudgedCall, all: JudgedCall[]): Answer {
  const { isStream, itemPaths, format } = call;
  const lists = listsToEmpty(all);
  const collections = lists.flatMap((other) => other.collections);
  // A number that is the size of a list counts that list, whatever it is called.
  const sizes = lists.flatMap((other) => other.sizes);
  const paths = [...new Set(call.figures.filter(({ value }) => sizes.includes(value)).map(({ path }) => path))];
  if (lists.includes(call))
    return {
      live: {
        change: "empty",
        isStream,
        pageNames: call.pageNames,
        ...(isStream ? { stream: { itemPaths, collections } } : { counts: { collections, paths } }),
      },
    };
  const stems = collections.flatMap((name) => stemsOf(name.split("/").at(-1) ?? ""));
  const isNamedAlike = stemsOf(call.operation ?? call.url.split("/").slice(-2).join()).some((stem) =>
    stems.includes(stem),
  );
  const isMeasure = call.figures.length > 0 || call.method === "HEAD";
  const measuresList = paths.length > 0 || (isMeasure && lists.some((list) => isBeside(call, list)));
  const isTheirCount = call.role === "data" && (call.isAggregate || measuresList || isNamedAlike);
  const mayCount = !format && (isStream ? !call.ruling : isTheirCount);
  return mayCount ? { live: { change: "uncount", isStream, collections, paths } } : STAYS_REAL;
}

function answerFor(derivation: Derivation, call: JudgedCall, all: JudgedCall[]): Answer {
  const { role, namedLike, textPaths, isStream } = call;
  const carriesLogin = role === "session" || role === "shell" || (role === "other" && namedLike === "a session");
  if (derivation === "unauthorized" && carriesLogin && !isStream) return { live: { change: "anonymous" } };
  if (derivation === "empty") return emptying(call, all);
  if (role !== "data") return STAYS_REAL;
  switch (derivation) {
    case "loading":
      return { pending: true };
    case "offline":
      return { abort: true };
    case "error":
    case "partial":
      return SERVER_ERROR;
    case "unauthorized":
      return failing(401, "Unauthorized");
    case "long-content":
      return textPaths.length > 0 ? { live: { change: "lengthen", paths: textPaths, isStream } } : STAYS_REAL;
  }
}

function whyNoData(calls: JudgedCall[], serverReach: string): string {
  const unknown = calls.find(({ format, ruling }) => format && ruling?.reason.includes("may be a write"));
  if (unknown)
    return `Its data may come as ${unknown.format}, which could be a write. If it only reads, add ${unknown.url} to data.include.`;
  const start = calls.length > 0 ? "None of the page's requests counts as data." : "The page makes no data requests.";
  return `${start} Any data that it shows arrives with the HTML${calls.length > 0 ? " or with the app's shell" : ""}. ${serverReach}`.trim();
}

function whyUnchanged(derivation: Derivation, data: JudgedCall[]): string {
  const format = data.every((call) => call.format) && data[0]?.format;
  if (format) return `Its data comes as ${format}, which can be held and failed, but not changed.`;
  if (derivation !== "empty") return "No text from its data is on the screen.";
  return data.some(({ collections }) => collections.length > 0) ? NO_LIST_SHOWN : "Its data has no list to empty.";
}

export function deriveMocks(
  derivation: Derivation,
  calls: JudgedCall[],
  serverReach = "",
): DerivedMock[] | { reason: string } {
  const data = calls.filter(({ role }) => role === "data");
  if (data.length === 0) return { reason: whyNoData(calls, serverReach) };
  const interference =
    derivation === "loading" ? "hold" : ["error", "offline", "partial"].includes(derivation) ? "fail" : undefined;
  if (interference && data.every(({ isIdleWhen }) => isIdleWhen?.includes(interference)))
    return {
      reason: `Its data arrives with the HTML too, and the page is the same without the request. ${serverReach}`.trim(),
    };
  const mocks = toMocks(calls.map((call) => [call, answerFor(derivation, call, calls)]));
  return mocks.some(forcesState) ? mocks : { reason: whyUnchanged(derivation, data) };
}

/** Where steps bring data of their own, the state is about that. The page's own has to stay, for the steps to be taken. */
export function focusOnSteps(derivation: Derivation, calls: JudgedCall[]): JudgedCall[] {
  const isFocused =
    derivation !== "long-content" && calls.some(({ role, isAfterSteps }) => role === "data" && isAfterSteps);
  return calls.map((call) =>
    isFocused && call.role === "data" && !call.isAfterSteps ? { ...call, role: "other" } : call,
  );
}
