// The texts that a page got as data, as against the words of its own interface.
import { isRecord } from "../../src/shared/is-record.js";
import { within, TIMED_OUT } from "../../src/shared/time.js";
import { isData } from "../network/kinds.js";
import type { Exchange } from "../network/log.js";

const BODY_TIMEOUT_MS = 1000;
const MAX_TEXTS = 20_000;
/** A longer one grows too little to matter. */
const MAX_LENGTH = 400;
/** A record seldom has this many texts and nothing else. */
const LEAST_OF_CATALOGUE = 20;

/** An app's translations are JSON too: texts by their keys, with no list of records and hardly a number. */
function textsOf(text: string, url: string): string[] {
  const leaves: unknown[] = [];
  let hasRecords = false;
  JSON.parse(text, (_, value: unknown) => {
    if (Array.isArray(value)) hasRecords ||= value.some(isRecord);
    else if (!isRecord(value)) leaves.push(value);
    return value;
  });
  const texts = leaves.filter((leaf) => typeof leaf === "string");
  const isFile = new URL(url).pathname.endsWith(".json");
  return !hasRecords && texts.length >= leaves.length * 0.95 && (isFile || texts.length >= LEAST_OF_CATALOGUE)
    ? []
    : texts;
}

async function read({ body, response, request }: Exchange): Promise<string[]> {
  const bytes = await within(BODY_TIMEOUT_MS, Promise.resolve(body ?? response?.body()));
  return bytes && bytes !== TIMED_OUT ? textsOf(bytes.toString(), request.url) : [];
}

export async function listDataTexts(exchanges: Exchange[]): Promise<string[]> {
  const answered = exchanges.filter(
    ({ request, headers }) => isData(request) && headers?.["content-type"]?.includes("json"),
  );
  // An answer that is cut short, or is not the JSON that it claims to be, has none.
  const texts = (await Promise.all(answered.map((exchange) => read(exchange).catch(() => [])))).flat();
  const spaced = texts.filter(({ length }) => length <= MAX_LENGTH).map((text) => text.replace(/\s+/g, " ").trim());
  return [...new Set(spaced)].slice(0, MAX_TEXTS);
}
