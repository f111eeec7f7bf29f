// Pure: recorded pages as HAR 1.2. What the format has no field for goes under a name that starts with "_", as it allows.
import { STATUS_CODES } from "node:http";
import * as v from "valibot";
import { groupBy } from "../../shared/group-by.js";
import { bytesOf, type Content, type Entry, type RecordedPage } from "../model.js";

export const RECORDING_VERSION = 1;

/** The format demands a date and durations. Real ones would differ in each recording. */
const NO_DATE = "1970-01-01T00:00:00.000Z";
const [TEXT_OPCODE, BINARY_OPCODE] = [1, 2];

const headersSchema = v.array(v.object({ name: v.string(), value: v.string() }));
const storedSchema = v.object({
  text: v.optional(v.string()),
  encoding: v.optional(v.literal("base64")),
  _file: v.optional(v.pipe(v.string(), v.regex(/^bodies\/[\w-]+\.body$/, "expected a file such as bodies/a.body."))),
  /** The file has a value a line, where the server sent a single one. */
  _isIndented: v.optional(v.boolean()),
});

const entrySchema = v.object({
  pageref: v.string(),
  _variant: v.optional(v.string(), ""),
  _resourceType: v.string(),
  _isAnonymous: v.optional(v.boolean()),
  request: v.object({
    method: v.string(),
    url: v.pipe(v.string(), v.regex(/^https?:\/\//, "expected an http or https address.")),
    headers: headersSchema,
    postData: v.optional(storedSchema),
  }),
  response: v.object({
    status: v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(999)),
    headers: headersSchema,
    content: storedSchema,
    _staysOpen: v.optional(v.boolean()),
    _error: v.optional(v.string()),
  }),
  _webSocketMessages: v.optional(
    v.array(v.object({ opcode: v.number(), data: v.optional(v.string()), _stored: v.optional(storedSchema) })),
  ),
});

export const harSchema = v.object({
  log: v.object({
    _statecraft: v.literal(RECORDING_VERSION, ({ received }) =>
      received === "undefined"
        ? "only `statecraft record` writes this version, so the file is another tool's."
        : `expected version ${RECORDING_VERSION}, found ${received}. A later release may have written it.`,
    ),
    pages: v.array(
      v.object({
        id: v.string(),
        title: v.string(),
        startedDateTime: v.pipe(v.string(), v.isoTimestamp()),
        _role: v.string(),
        _timeZone: v.string(),
        _login: v.optional(storedSchema),
        _replaced: v.optional(v.string(), ""),
      }),
    ),
    entries: v.array(entrySchema),
  }),
});

export type Stored = v.InferOutput<typeof storedSchema>;
/** `owner` is the same in each recording, so that a body's file keeps its name when its data changes. */
export type Keep = (content: Content, owner: { entry?: Entry; name: string }) => Stored;

export function inline(content: Content): Stored {
  return content.isBinary ? { text: bytesOf(content).toString("base64"), encoding: "base64" } : { text: content.text };
}

function toList(headers: Record<string, string>): v.InferOutput<typeof headersSchema> {
  return Object.entries(headers)
    .toSorted(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([name, values]) => values.split("\n").map((value) => ({ name, value })));
}

function fromList(list: v.InferOutput<typeof headersSchema>): Record<string, string> {
  const headers = new Map<string, string[]>();
  for (const { name, value } of list)
    headers.set(name.toLowerCase(), [...(headers.get(name.toLowerCase()) ?? []), value]);
  return Object.fromEntries([...headers].map(([name, values]) => [name, values.join("\n")]));
}

function toHarEntry(entry: Entry, pageref: string, keep: Keep): unknown {
  const { request, answer, variant } = entry;
  const shared = { httpVersion: "HTTP/1.1", cookies: [], headersSize: -1, bodySize: -1 };
  const mimeTypeOf = ({ "content-type": type = "" }: Record<string, string>): string => type;
  const messages = answer.messages?.map((message, index) => {
    const stored = keep(message, { entry, name: `message ${index}` });
    const opcode = message.isBinary ? BINARY_OPCODE : TEXT_OPCODE;
    return { type: "receive", time: 0, opcode, data: stored.text ?? "", ...(stored._file && { _stored: stored }) };
  });
  return {
    pageref,
    _variant: variant || undefined,
    _resourceType: request.type,
    _isAnonymous: request.isAnonymous || undefined,
    request: {
      method: request.method,
      url: request.url,
      headers: toList(request.headers),
      postData: request.body && { mimeType: mimeTypeOf(request.headers), ...inline(request.body) },
      queryString: [],
      ...shared,
    },
    response: {
      status: answer.status,
      statusText: STATUS_CODES[answer.status] ?? "",
      headers: toList(answer.headers),
      content: { size: -1, mimeType: mimeTypeOf(answer.headers), ...keep(answer.body, { entry, name: "body" }) },
      _staysOpen: answer.staysOpen || undefined,
      _error: answer.error,
      redirectURL: "",
      ...shared,
    },
    _webSocketMessages: messages,
    startedDateTime: NO_DATE,
    time: 0,
    cache: {},
    timings: { send: 0, wait: 0, receive: 0 },
  };
}

/** It has no list of plain values, which is the one thing that Prettier would lay out otherwise. */
export function formatHar(pages: RecordedPage[], keep: Keep): string {
  const log = {
    version: "1.2",
    _statecraft: RECORDING_VERSION,
    creator: { name: "statecraft-ui", version: String(RECORDING_VERSION) },
    pages: pages.map(({ key, title, date, role, timeZone, login, replaced }) => ({
      id: key,
      title,
      startedDateTime: date,
      pageTimings: {},
      _role: role,
      _timeZone: timeZone,
      _login: login === undefined ? undefined : keep({ text: login }, { name: `login ${role}` }),
      _replaced: replaced.join(", ") || undefined,
    })),
    entries: pages.flatMap(({ key, entries }) => entries.map((entry) => toHarEntry(entry, key, keep))),
  };
  return `${JSON.stringify({ log }, null, 2)}\n`;
}

export function pagesIn({ log }: v.InferOutput<typeof harSchema>, load: (stored: Stored) => Content): RecordedPage[] {
  const toEntry = ({ request, response, _webSocketMessages, ...entry }: v.InferOutput<typeof entrySchema>): Entry => ({
    variant: entry._variant,
    request: {
      method: request.method,
      url: request.url,
      type: entry._resourceType,
      headers: fromList(request.headers),
      body: request.postData && load(request.postData),
      isAnonymous: entry._isAnonymous,
    },
    answer: {
      status: response.status,
      headers: fromList(response.headers),
      body: load(response.content),
      staysOpen: response._staysOpen,
      error: response._error,
      messages: _webSocketMessages?.map(({ opcode, data, _stored }) =>
        load(_stored ?? { text: data, encoding: opcode === BINARY_OPCODE ? "base64" : undefined }),
      ),
    },
  });
  const byPage = groupBy(log.entries, ({ pageref }) => pageref);
  return log.pages.map((page) => ({
    key: page.id,
    title: page.title,
    role: page._role,
    date: page.startedDateTime,
    timeZone: page._timeZone,
    login: page._login && load(page._login).text,
    replaced: page._replaced.split(", ").filter(Boolean),
    entries: (byPage.get(page.id) ?? []).map(toEntry),
  }));
}
