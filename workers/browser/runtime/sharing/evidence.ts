// What ties a load to its cell. If nothing that the page has learnt would differ in another, it would have done the same there.
import { addDependence, BOTH_AXES, type Axis, type Dependence } from "../../../../src/protocol/sharing.js";

/** Each is made again for every cell, and keeps its element alive. */
const MAX_READS = 5000;
const VARIED = Symbol("varied");

interface Read {
  reason: string;
  again: () => unknown;
  seen: unknown;
  /** Its answer in the first cell, once that was pictured. */
  pictured?: unknown;
}

/** What no second read could clear. */
export const dependence: Dependence = {};
const reads = new Map<object, Map<string, Read>>();
let count = 0;
let measure: string | undefined;

export function dependOn(axes: Axis[], reason: string): void {
  addDependence(dependence, axes, reason);
}

/**
 * For anything that follows from the layout. Measuring again after a resize would prove nothing, since the page may have
 * fixed the box at what it measured. Another theme is fine if it moves no box.
 */
export function noteMeasure(reason: string): void {
  measure ??= reason;
  dependOn(["size"], reason);
}

export function firstMeasure(): string | undefined {
  return measure;
}

/** For a plain value that can be read again. `key` tells apart the reads of one owner. */
export function noteRead(owner: object, key: string, reason: string, again: () => unknown, seen = again()): void {
  const known = reads.get(owner) ?? new Map<string, Read>();
  const read = known.get(key);
  if (read) read.seen = read.seen === seen ? seen : VARIED;
  else if (++count > MAX_READS) dependOn(BOTH_AXES, `A script reads over ${MAX_READS} styles.`);
  else reads.set(owner, known.set(key, { reason, again, seen }));
}

const askMedia = matchMedia.bind(window);

export function noteMediaQuery(query: string, reason: string): void {
  noteRead(window, query, reason, () => askMedia(query).matches);
}

function allReads(): Read[] {
  return [...reads.values()].flatMap((known) => [...known.values()]);
}

export function notePicturedAnswers(): void {
  for (const read of allReads()) read.pictured = read.again();
}

/** The reason of a read that would have had another answer in the page as it is now. */
export function findStaleRead(isResized: boolean): string | undefined {
  // A style that has changed since it was read did so in any theme, if the theme leaves it as it is now.
  return allReads().find(({ seen, pictured, again }) => again() !== (isResized ? seen : (pictured ?? seen)))?.reason;
}
