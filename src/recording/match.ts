// Pure: whether a recorded request stands for one that a page makes now. Every value counts, unless the recording
// says that the page made it up.
import { escapeRegExp } from "../shared/escape-regexp.js";
import type { Sent } from "./model.js";
import { MARKER, questionOf, TIME, timeOf } from "./request-values.js";

/** Offsets are stored by the minute, and the page's clock is run ahead. */
const SAME_OFFSET_MS = 120_000;
/** For "now" itself, and for a time that the app rounds. */
const SAME_TIME_MS = 3_600_000;
const LOOSE_PART = new RegExp(`(${MARKER.source}|${TIME.source})`);

export interface Surroundings {
  /** On the clock of whoever sends the request. */
  now: number;
  /** The value came from the server or from the page's address, so it names something: a record or a cursor. */
  isData(value: string): boolean;
  /** The recording has several values for this header. */
  isTelling(header: string): boolean;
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
  if (part === "{{secret}}") return !around.isData(value);
  if (part.startsWith("{{any")) return fit.madeUp.set(part, value) && (fit.distance += 1) > 0 && !around.isData(value);
  const offset = /^\{\{now(.*?)s?\}\}$/.exec(part)?.[1];
  const shift = timeOf(value) - (offset === undefined ? timeOf(part) : around.now + Number(offset) * 1000);
  fit.distance += Math.abs(shift) / SAME_TIME_MS;
  if (offset !== undefined) {
    // The recording's own date may well be in an answer too.
    const isCursor = around.isData(value) && (offset !== "" || shift < 0);
    return !isCursor && shift > -SAME_OFFSET_MS && shift < (offset === "" ? SAME_TIME_MS : SAME_OFFSET_MS);
  }
  fit.shifts.push(shift);
  return Math.abs(shift) <= SAME_TIME_MS && !around.isData(part) && !around.isData(value);
}

function fitsValue(recorded: string, asked: string, around: Surroundings, fit: Progress): boolean {
  if (recorded === asked) return true;
  const parts = recorded.split(LOOSE_PART);
  if (parts.length === 1) return false;
  const patterns = parts.map((part, index) =>
    index % 2 === 0
      ? escapeRegExp(part)
      : `(${part === "{{secret}}" ? "[^]*?" : part.startsWith("{{any") ? String.raw`[\w.-]+` : TIME.source})`,
  );
  const values = new RegExp(`^${patterns.join("")}$`).exec(asked)?.slice(1);
  return values?.every((value, index) => fitsPart(parts[index * 2 + 1] ?? "", value, around, fit)) ?? false;
}

/** One that only says who asks, such as the app's version, picks no answer. A range or a number may. */
function picksAnswer(header: string, values: (string | undefined)[], around: Surroundings): boolean {
  const isPicking = (value = ""): boolean => /^(\w+=)?\d{1,9}(-\d*)?$/.test(value) || around.isData(value);
  return around.isTelling(header) || values.some(isPicking);
}

export function compareRequests(recorded: Sent, asked: Sent, around: Surroundings): Fit {
  const [was, is] = [questionOf(recorded), questionOf(asked)];
  const fit: Progress = { distance: 0, madeUp: new Map(), differing: [], shifts: [] };
  for (const place of new Set([...was.keys(), ...is.keys()])) {
    const [before, now] = [was.get(place), is.get(place)];
    if (before !== undefined && now !== undefined && fitsValue(before, now, around, fit)) continue;
    if (place.startsWith("header/") && !picksAnswer(place.slice(7), [before, now], around)) fit.distance += 1;
    else fit.differing.push(place);
  }
  const fixedTimes = [...was.values()].join().replace(MARKER, "").match(TIME)?.length ?? 0;
  const shifts = [...fit.shifts, ...(fit.shifts.length < fixedTimes ? [0] : [])];
  // A range may have moved, but must be as long.
  if (Math.max(...shifts) - Math.min(...shifts) > SAME_OFFSET_MS) fit.differing.push("a time");
  return fit;
}
