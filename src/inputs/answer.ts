// Pure: reduces an answer to a digest that a rebuild, a nonce or a dev server's timestamp leaves as it is.
import type { AnswerSummary, Read } from "../protocol/inputs.js";
import { digest } from "../shared/digest.js";
import { parseSetCookies } from "./cookies.js";

export interface Answer {
  status: number;
  headers: Record<string, string>;
  body?: Buffer;
}

export const NO_ANSWER: AnswerSummary = { digest: "no answer", variables: [], cookies: [] };

const TEXT_TYPE = /^text\/|script|json|xml/;
/** In data, an id or a file name is content. */
const CODE_TYPE = /html|script|css|x-component/;
const DECISIVE_HEADER = /^(content-(type|security)|location|refresh|access-control-|x-frame-|cross-origin-)/;
const TRANSPORT_HEADER =
  /^(date|age|etag|last-modified|expires|content-length|connection|keep-alive|vary|via|nel|pragma|server|alt-svc|accept-ranges)$|encoding|cache|tim(e|ing)$|(request|correlation)-?id|trace|rate-?limit|cookie|report|^(cf|x-amzn?|x-vercel|x-nf|x-served|x-timer|fly)/;

const ASSIGNED = String.raw`\\?["']?\s{0,3}(?:[=:]|\s(?:content|value)=)\s{0,3}\\?["']`;
/** Each gives a value that is made anew by every build, server start or request. */
const RANDOM_VALUES = [
  new RegExp(String.raw`\bnonce(?:${ASSIGNED}|-)([\w+/=-]{8,})`, "g"),
  new RegExp(String.raw`build[-_]?id_{0,2}${ASSIGNED}([\w.-]{6,})`, "gi"),
  new RegExp(String.raw`(?:csrf|xsrf|authenticity)[\w-]{0,20}${ASSIGNED}([\w+/=.:-]{16,})`, "gi"),
  // Next.js, in its server components' payload and in a comment.
  /\\?"b\\?":\\?"([\w-]{21})\\?"/g,
  /^<!DOCTYPE html><!--([\w-]{21})-->/g,
  // Vite and SvelteKit.
  /\bconst wsToken = "([\w-]{6,})"/g,
  /\b__sveltekit_(\w{6,})/g,
];
/** A script's or a style sheet's name or version. What counts is the content that the page then gets under it. */
const ASSET_NAME = /(?<=[/"'`])[\w~.-]{8,100}\.(?:m?js|css)(?=[\\"'`?)>\s])|(?<=\.(?:m?js|css)\?\w{1,8}=)[\w.-]{6,64}/g;

/** Vite adds the time of an edit to the addresses of the modules that it touches. */
export function withoutTimestamps(text: string): string {
  return text.replace(/\?t=1\d{12}&/g, "?").replace(/[?&]t=1\d{12}(?![\w.])/g, "");
}

function headerLines({ headers }: Answer, { kind, extent }: Pick<Read, "kind" | "extent">): string[] {
  const counts = (name: string): boolean =>
    DECISIVE_HEADER.test(name) ||
    (kind === "data" && !TRANSPORT_HEADER.test(name)) ||
    (extent === "validator" && /^(etag|last-modified)$/.test(name));
  // Which cookies there are decides what later reads send. Their values count where they are sent or read.
  const cookies = (kind === "asset" ? [] : parseSetCookies(headers["set-cookie"])).map(
    ({ name, value, isReadable }) => `cookie ${name} ${value !== ""} ${isReadable}`,
  );
  return [
    ...Object.entries(headers).flatMap(([name, value]) =>
      counts(name) ? `${name}:${value.replace(/\s*[,\n]\s*/g, ",")}` : [],
    ),
    ...cookies,
  ].toSorted();
}

function withoutVariables(code: string): Omit<AnswerSummary, "cookies"> {
  let text = withoutTimestamps(code)
    // A source map repeats the timestamps, and Next.js cuts its payload wherever the stream happens to pause.
    .replace(/[/*]# sourceMappingURL=[^\s"'`]*/g, "")
    .replace(/"\]\)<\/script><script( nonce="[^"]*")?>self\.__next_f\.push\(\[1,"/g, "");
  const variables = new Map<string, number>();
  const mark = (value: string): string => {
    if (!variables.has(value)) variables.set(value, variables.size);
    return `\0${variables.get(value)}\0`;
  };
  for (const pattern of RANDOM_VALUES) {
    const values = new Set(Array.from(text.matchAll(pattern), ([, value = ""]) => value));
    // So many are data, and not one page's own.
    if (values.size <= 8) for (const value of values) text = text.replaceAll(value, mark(value));
  }
  text = text.replace(ASSET_NAME, (name) => (/[\dA-Z]/.test(name) ? mark(name) : name));
  return { digest: digest(text), variables: [...variables.keys()] };
}

export function summarize(answer: Answer, read: Pick<Read, "kind" | "extent">): AnswerSummary {
  const { status, headers, body = Buffer.alloc(0) } = answer;
  const head = [status, ...headerLines(answer, read)].join("\n");
  const type = headers["content-type"] ?? "";
  const plain = { variables: [], cookies: parseSetCookies(headers["set-cookie"]) };
  if (!TEXT_TYPE.test(type)) return { ...plain, digest: digest(withoutTimestamps(head) + digest(body)) };
  // The browser gives text back decoded, without its byte order mark.
  const text = `${new TextDecoder().decode(body)}\n${head}`;
  return { ...plain, ...(CODE_TYPE.test(type) ? withoutVariables(text) : { digest: digest(text) }) };
}
