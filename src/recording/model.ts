// What a recording holds. Bytes that are not UTF-8 are kept as Latin-1, so that all of it is text.
import { isUtf8 } from "node:buffer";
import { digest } from "../shared/digest.js";
import { escapeRegExp } from "../shared/escape-regexp.js";

/** Stands for the app's own origin, which differs between the machine that records and the one that replays. */
export const OWN_ORIGIN = "http://app.invalid";

export interface Content {
  text: string;
  isBinary?: boolean | undefined;
}

export interface Sent {
  method: string;
  /** A socket's is given with http or https. */
  url: string;
  /** Playwright's resource type. */
  type: string;
  /** Its content type, and those that the page's own code has set. */
  headers: Record<string, string>;
  body?: Content | undefined;
  /** A derived state took its credentials away. */
  isAnonymous?: boolean | undefined;
}

export interface Answer {
  /** 0 if none came. */
  status: number;
  headers: Record<string, string>;
  body: Content;
  /** The body had not ended when the visit did. */
  staysOpen?: boolean | undefined;
  /** Only while recording: its body was cut off or lost, so another visit's answer is better. */
  isUnread?: boolean | undefined;
  /** The network's error, in place of an answer. */
  error?: string | undefined;
  /** On a socket: what came after it opened, or in reply to a message. */
  messages?: Content[] | undefined;
}

export interface Entry {
  request: Sent;
  answer: Answer;
  /** The state or theme that alone got this answer. Empty for the page as it loads. */
  variant: string;
}

/** One address, as one role saw it. It needs nothing of any other page. */
export interface RecordedPage {
  key: string;
  /** Its path, without secrets. */
  title: string;
  role: string;
  date: string;
  timeZone: string;
  /** The browser's state when the visit began, as JSON. */
  login?: string | undefined;
  /** The personal fields that were replaced. A later recording replaces them too. */
  replaced: string[];
  /** The answers to one request stand in the order in which they came. */
  entries: Entry[];
}

export function contentOf(bytes: Buffer): Content {
  return isUtf8(bytes) ? { text: bytes.toString() } : { text: bytes.toString("latin1"), isBinary: true };
}

export function bytesOf({ text, isBinary }: Content): Buffer {
  return Buffer.from(text, isBinary ? "latin1" : "utf8");
}

export function digestOfPage(page: RecordedPage): string {
  return digest(JSON.stringify(page));
}

export function textsOf({ headers, body, messages = [] }: Answer): string[] {
  return [...Object.values(headers), body.text, ...messages.map(({ text }) => text)];
}

export function mapAnswer(answer: Answer, edit: (text: string, isBinary: boolean) => string): Answer {
  const map = (content: Content): Content => ({ ...content, text: edit(content.text, content.isBinary ?? false) });
  const headers = Object.entries(answer.headers).map(([name, value]) => [name, edit(value, false)] as const);
  return {
    ...answer,
    headers: Object.fromEntries(headers),
    body: map(answer.body),
    ...(answer.messages && { messages: answer.messages.map(map) }),
  };
}

/** Also where the origin is escaped, or is a socket's. */
export function moveOrigin(text: string, from: string, to: string): string {
  if (!text.includes(new URL(from).hostname)) return text;
  const spellings = (origin: string): string[] => [
    origin,
    origin.replace("http", "ws"),
    origin.replaceAll("/", String.raw`\/`),
    encodeURIComponent(origin),
  ];
  const moved = spellings(to);
  return spellings(from).reduce(
    (rest, spelling, index) =>
      rest.replace(new RegExp(String.raw`${escapeRegExp(spelling)}(?!\w|[.:-]\w|%3A\d)`, "g"), moved[index] ?? ""),
    text,
  );
}
