// Picks the fields that `long-content` lengthens. An id must stay, or the picture shows a broken look-up.
import { unescape } from "node:querystring";
import type { JudgedCall, Link } from "../../../protocol/probe.js";
import { UNSEEN_MARK, wordingOf } from "../../../shared/screen.js";
import type { ProbeResult } from "../probing/prober.js";

/** Enough to single out two ids among a dozen fields. Those that are then still in doubt stay as they are. */
const MAX_TRIALS = 12;
const MARK_IN_REACH = 300;
/** Stands among a page's texts for an uncaught error. */
const THREW = "\0";

/** Visits the page with an unseen mark on the `textPaths` of these calls. */
export type Trial = (calls: JudgedCall[]) => Promise<ProbeResult>;

interface Field {
  call: JudgedCall;
  path: string;
}

function withOnly(fields: Field[], calls: JudgedCall[]): JudgedCall[] {
  return calls.map((call) => ({
    ...call,
    textPaths: fields.filter((field) => field.call === call).map(({ path }) => path),
  }));
}

function partsOfAddresses(links: Link[]): Set<string> {
  const addresses = links
    .filter(({ url }) => url.startsWith("http"))
    .map(({ url }) => url.replace(/^.*?\/\/[^/]*/, ""));
  const parts = addresses.flatMap((address) => address.split(/[/?&=#]/));
  return new Set(parts.flatMap((part) => [unescape(part), unescape(part.replaceAll("+", " "))]));
}

function isLinkedBy({ call, path }: Field, parts: Set<string>): boolean {
  const values = call.shownValues[path] ?? [];
  return values.filter((value) => parts.has(value)).length > values.length / 2;
}

/** What the page says and throws. Undefined if the visit did not come off. */
function readingOf({ output, diagnostics }: ProbeResult): Set<string> | undefined {
  if (!output || output.hookProblem) return undefined;
  const texts = output.screen.texts.map(({ text }) => text.replaceAll(UNSEEN_MARK, "").replace(/\s+/g, " ").trim());
  return new Set([...texts.filter(Boolean).map(wordingOf), ...(diagnostics.pageErrors.length > 0 ? [THREW] : [])]);
}

function missingFrom(reading: Set<string>, other: Set<string>): string[] {
  return [...other].filter((text) => !reading.has(text));
}

/** `again` is a trial with no mark: what differs there, such as a random tip or a blocked write, is not the mark's doing. */
function differs(real: Set<string>, tried: Set<string>, again: Set<string>): boolean {
  const isSteady = missingFrom(real, again).length === 0;
  const hasLost = missingFrom(tried, real).some((text) => again.has(text));
  return hasLost || missingFrom(real, tried).some((text) => isSteady || (text === THREW && !again.has(text)));
}

/**
 * The mark takes no room, so a page that reads differently with it goes by the value itself. Trying the long text
 * would not tell that from a layout that loses content, which is the very bug to be shown.
 */
async function withoutLookups(
  fields: Field[],
  real: Set<string>,
  read: (fields: Field[]) => Promise<Set<string> | undefined>,
): Promise<Field[]> {
  const kept: Field[] = [];
  let again: Set<string> | undefined;
  let trials = 0;
  async function breaks(group: Field[]): Promise<boolean> {
    if (++trials > MAX_TRIALS) return true;
    const tried = await read([...kept, ...group]);
    if (!tried || !differs(real, tried, real)) return false;
    again ??= (await read([])) ?? real;
    return differs(real, tried, again);
  }
  /** Tells whether it kept them all. If a first half is harmless, the fault is known to be in the second. */
  async function sift(group: Field[], isKnownToBreak: boolean): Promise<boolean> {
    if (!isKnownToBreak && !(await breaks(group))) return kept.push(...group) > 0;
    const half = Math.ceil(group.length / 2);
    if (group.length > 1) await sift(group.slice(half), await sift(group.slice(0, half), false));
    return false;
  }
  if (fields.length > 0) await sift(fields, false);
  return kept;
}

/** An email gets no mark, and the end of a long text is not read. */
function hidesMark({ call, path }: Field): boolean {
  return (call.shownValues[path] ?? []).some(
    (value) => /^\S+@\S+$/.test(value.slice(0, MARK_IN_REACH)) || value.length > MARK_IN_REACH,
  );
}

/** The same calls, with only those `textPaths` that the page merely shows. `probed` is the page that `trial` visits. */
export async function withoutIds(calls: JudgedCall[], probed: ProbeResult, trial: Trial): Promise<JudgedCall[]> {
  const fieldsAt = (key: "textPaths" | "namePaths"): Field[] =>
    calls.flatMap((call) => (call.role === "data" ? call[key].map((path) => ({ call, path })) : []));
  const fields = fieldsAt("textPaths");
  const parts = partsOfAddresses(probed.output?.links ?? []);
  const linked = fields.filter((field) => isLinkedBy(field, parts));
  const plain = fields.filter((field) => !linked.includes(field));
  const real = readingOf(probed);
  if (!real) return withOnly(plain.length > 0 ? plain : linked, calls);

  // The screen may have a field's value from another field. Then its mark does not show.
  const unseen = new Set<Field>();
  async function read(some: Field[]): Promise<Set<string> | undefined> {
    const result = await trial(withOnly(some, calls));
    if (result.output?.screen.texts.every(({ text }) => !text.includes(UNSEEN_MARK)))
      for (const field of some) unseen.add(field);
    return readingOf(result);
  }
  // Where things go by their names, as packages do, those names may be all the text that there is.
  for (const group of [plain, linked, fieldsAt("namePaths")]) {
    const kept = await withoutLookups(group, real, read);
    if (kept.some((field) => !unseen.has(field) || hidesMark(field))) return withOnly(kept, calls);
  }
  return withOnly([], calls);
}
