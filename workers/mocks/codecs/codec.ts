import type { PageRequest } from "../../common/page-messages.js";

/** As far as the protocol tells. A POST is "unknown", since apps read by it too. */
export type Access = "read" | "write" | "unknown";

export function accessOfMethod(method: string): Access {
  if (["GET", "HEAD", "OPTIONS"].includes(method)) return "read";
  return ["POST", "QUERY", "SEARCH", "REPORT", "PROPFIND"].includes(method) ? "unknown" : "write";
}

/** One question to the server. A batch has several in one request. */
export interface Call {
  /** What a mock's `operation` can name. */
  operation: string | undefined;
  access: Access;
  /** What it asks for, as text. */
  input: string;
  /** The path that all requests for this call share, if that is not the request's own. It may hold a `*`. */
  path?: string;
}

/** An answer of our own to one call. */
export type Answer = { json: unknown; status: number } | "hold";

export interface Visitor {
  /** Gives the value to send in its place, or the very same one. In a stream, undefined drops the message. */
  result(value: unknown, call: number): unknown;
  failure?(status: number, call: number): void;
}

export interface Encoded {
  status: number;
  body: string;
  /** Default: the real answer's type, or JSON. */
  type?: string;
  /** A call in it is held, so its body never ends. */
  staysOpen?: boolean;
}

/** How one protocol packs calls into a request, and their results into an answer. */
export interface Codec {
  /** Gives nothing for a request of another protocol. */
  split(request: PageRequest): Call[] | undefined;
  /** Shows the visitor each result in an answer's text, and gives that text with its changes. */
  visit(text: string, request: PageRequest, visitor: Visitor): string;
  /** The same batch with only these calls. */
  narrow(request: PageRequest, kept: number[]): PageRequest;
  /** Puts our answers among the real ones of the narrowed batch. Gives nothing if a mock's own reply fits as it is. */
  join(request: PageRequest, answers: (Answer | undefined)[], real: string): Encoded | undefined;
  isBatch?(request: PageRequest): boolean;
  /** A batch's answer as the answers to batches of one call each, and the way back. */
  splitAnswer?(text: string): string[];
  mergeAnswers?(texts: string[]): string;
  /** Whether one call of a batch can wait while the others are answered. */
  holdsCallsApart?: boolean;
}

export function parseJson(text: string | undefined): unknown {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
}

/** For a protocol that answers a batch with a list. */
export const ANSWERS_IN_LIST = {
  splitAnswer(text: string): string[] {
    const list = parseJson(text);
    return Array.isArray(list) ? list.map((item) => JSON.stringify([item])) : [];
  },
  mergeAnswers: (texts: string[]): string => `[${texts.map((text) => text.slice(1, -1)).join()}]`,
};

/** Text that was not changed keeps its bytes, and so its numbers that are too large for JavaScript. */
export function editJson(text: string, edit: (value: unknown) => unknown): string | undefined {
  const value = parseJson(text);
  const edited = value === undefined ? value : edit(value);
  return edited === value ? text : JSON.stringify(edited);
}

/** As `map`, and gives the very same list if no item changed. */
export function editItems(list: unknown[], edit: (item: unknown, index: number) => unknown): unknown[] {
  const edited = list.map(edit);
  return edited.some((item, index) => item !== list[index]) ? edited : list;
}

/** Gives the very same record if no field changed. */
export function editFields(
  record: Record<string, unknown>,
  edit: (value: unknown, key: string) => unknown,
): Record<string, unknown> {
  const entries = Object.entries(record).map(([key, value]): [string, unknown] => [key, edit(value, key)]);
  return entries.some(([key, value]) => value !== record[key]) ? Object.fromEntries(entries) : record;
}
