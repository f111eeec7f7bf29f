// Pure: whether a recorded request stands for one that a page makes now. Every value counts, unless the recording
// says that the page made it up.
import { escapeRegExp } from "../shared/escape-regexp.js";
import type { Sent } from "./model.js";
import { hiddenValue, MARKER, questionOf, TIME, timeOf } from "./request-values.js";

/** An offset is rounded, and the page's clock is run ahead. Between these two, it may be a quarter off. */
const [LEAST_LEEWAY_MS, SAME_OFFSET_MS] = [25_000, 120_000];
/** For "now" itself, and for a time that the app rounds. */
const SAME_TIME_MS = 3_600_000;
const LOOSE_PART = new RegExp(`(${MARKER.source}|${TIME.source})`);

export interface Surroundings {
  /** On the clock of whoever sends the request. */
  now: number;
  /** The value came from the server or from the page's address, so it names something: a record or a cursor. */
  isData(value: string): boolean;
}

export interface Fit {
  /** 0 for the very same request. */
  distance: number;
  /** By marker, the values that the page has made up this time. */
  madeUp: Map<string, string>;
  /** The places that rule it out. */
  differing: string[];
}

interface Progress extends Fit {
  /** How much later each fixed time is than it was. */
  shifts: number[];
}

function fitsPart(part: string, value: string, around: Surroundings, fit: Progress): boolean {
  if (part === value) return true;
  if (part.startsWith("{{secret")) return part === "{{secret}}" || part === hiddenValue(value);
  if (part.startsWith("{{any")) return fit.madeUp.set(part, value) && (fit.distance += 1) > 0 && !around.isData(value);
  const offset = /^\{\{now(.*?)s?\}\}$/.exec(part)?.[1];
  const shift = timeOf(value) - (offset === undefined ? timeOf(part) : around.now + Number(offset) * 1000);
  fit.distance += Math.abs(shift) / SAME_TIME_MS;
  if (offset !== undefined) {
    // The recording's own date may well be in an answer too.
    const isCursor = around.isData(value) && (offset !== "" || shift < 0);
    const leeway = Math.min(SAME_OFFSET_MS, Math.max(LEAST_LEEWAY_MS, Math.abs(Number(offset)) * 250));
    return !isCursor && shift > -leeway && shift < (offset === "" ? SAME_TIME_MS : leeway);
  }
  fit.shifts.push(shift);
  return Math.abs(shift) <= SAME_TIME_MS && !around.isData(part) && !around.isData(value);
}

function fitsValue(recorded: string, asked: string, around: Surroundings, fit: Progress): boolean {
  if (recorded === asked) return true;
  const parts = recorded.split(LOOSE_PART);
  if (parts.length === 1) return false;
  const patternOf = (part: string): string =>
    part === recorded && /^\{\{(any|secret)/.test(part)
      ? "[^]*"
      : /^\{\{(any|secret)/.test(part)
        ? String.raw`[\w.-]+`
        : TIME.source;
  const patterns = parts.map((part, index) => (index % 2 === 0 ? escapeRegExp(part) : `(${patternOf(part)})`));
  const values = new RegExp(`^${patterns.join("")}$`).exec(asked)?.slice(1);
  return values?.every((value, index) => fitsPart(parts[index * 2 + 1] ?? "", value, around, fit)) ?? false;
}

/** A release's number or a commit says which code asks, and a key that CI lacks says who. Neither picks an answer. */
function isAboutSender(place: string, [was = "", is = ""]: (string | undefined)[]): boolean {
  const isBuild = (value: string): boolean => /^(\S+[ /@])?v?\d+\.\d+\.\d+\S*$|^(?=.*[a-f])[\da-f]{7,12}$/.test(value);
  return (
    place.startsWith("header/") &&
    (was === "{{secret}}" ||
      (/version|build|release|commit|client/.test(place) && !place.includes("api") && isBuild(was) && isBuild(is)))
  );
}

export function compareRequests(recorded: Sent, asked: Sent, around: Surroundings): Fit {
  const [was, is] = [questionOf(recorded), questionOf(asked)];
  const fit: Progress = { distance: 0, madeUp: new Map(), differing: [], shifts: [] };
  for (const place of new Set([...was.keys(), ...is.keys()])) {
    const [before, now] = [was.get(place), is.get(place)];
    if (before !== undefined && now !== undefined && fitsValue(before, now, around, fit)) continue;
    if (isAboutSender(place, [before, now])) fit.distance += 1;
    else fit.differing.push(place);
  }
  const fixedTimes = [...was.values()].join().replace(MARKER, "").match(TIME)?.length ?? 0;
  const shifts = [...fit.shifts, ...(fit.shifts.length < fixedTimes ? [0] : [])];
  // A range may have moved, but must be as long.
  if (Math.max(...shifts) - Math.min(...shifts) > SAME_OFFSET_MS) fit.differing.push("a time");
  return fit;
}
