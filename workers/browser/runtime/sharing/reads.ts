// What the page's scripts have read of its layout and its styles. If each read gives the same in another viewport or
// theme, the scripts would have done the same there.
import { addDependence, BOTH_AXES, type Axis, type Dependence } from "../../../../src/protocol/sharing.js";
import { RUNTIME_SCRIPT } from "../../../common/page-messages.js";

/** Each is made again for every cell, and keeps its element alive. */
const MAX_READS = 5000;
const HAS_COLOR = /rgb|lab|lch|color|url\(|#/;

interface Read {
  name: string;
  again: () => unknown;
  /** Absent once the page has got two different answers. */
  seen: unknown[] | undefined;
  mayFollowTheme: boolean;
  /** Its answer in the first cell, once that was pictured. */
  pictured?: unknown[];
}

type Native = (...args: unknown[]) => unknown;
type Listener = (self: never, args: never, value: never) => unknown;

/** What no second read could clear. */
export const dependence: Dependence = {};
const reads = new Map<unknown, Map<string, Read>>();
let count = 0;
let isRecording = true;

export function dependOn(axes: Axis[], reason: string): void {
  addDependence(dependence, axes, reason);
}

export function setRecording(isOn: boolean): void {
  isRecording = isOn;
}

function callerOf(callee: (...args: never[]) => unknown): NodeJS.CallSite | undefined {
  // oxlint-disable-next-line typescript/unbound-method
  const { prepareStackTrace, stackTraceLimit } = Error;
  Object.assign(Error, { prepareStackTrace: (_: Error, sites: unknown) => sites, stackTraceLimit: 1 });
  const holder = { stack: [] as NodeJS.CallSite[] };
  Error.captureStackTrace(holder, callee);
  const [site] = holder.stack;
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return site;
}

/** Readiness measures the page too. A caller that cannot be told is taken for the page. */
export function isCalledByPage(callee: (...args: never[]) => unknown): boolean {
  if (!isRecording) return false;
  try {
    return callerOf(callee)?.getScriptNameOrSourceURL() !== RUNTIME_SCRIPT;
  } catch {
    return true;
  }
}

/** Tells of the page's calls of a method or a getter. What the listener gives, if anything, is the page's answer. */
export function onUse(
  holder: object | undefined,
  name: string,
  listener: Listener,
  { part, matters }: { part?: "set"; matters?: (self: never, args: never) => boolean } = {},
): void {
  const descriptor = holder && Object.getOwnPropertyDescriptor(holder, name);
  const key = part ?? (descriptor?.get ? "get" : "value");
  const native: unknown = descriptor && Reflect.get(descriptor, key);
  if (typeof native !== "function") return;
  function apply(target: Native, self: never, args: never): unknown {
    const value = Reflect.apply(target, self, args) as never;
    const isTold = (matters?.(self, args) ?? true) && isCalledByPage(apply);
    return (isTold ? listener(self, args, value) : undefined) ?? value;
  }
  Object.defineProperty(holder, name, { ...descriptor, [key]: new Proxy(native as Native, { apply }) });
}

/** A rectangle, a list or the like, as plain values and nodes. */
function flatten(value: unknown): unknown[] {
  if (typeof value !== "object" || value === null || value instanceof Node || value instanceof Animation)
    return [value];
  if (Symbol.iterator in value) return [...(value as Iterable<unknown>)].flatMap(flatten);
  const fields: unknown[] = [];
  for (const key in value) fields.push(Reflect.get(value, key));
  return fields.filter((field) => typeof field !== "function").flatMap(flatten);
}

function isSame(a: unknown[] | undefined, b: unknown[]): boolean {
  return a?.length === b.length && a.every((value, index) => Object.is(value, b[index]));
}

/** `name` is what a reason calls it, and `detail` tells apart the reads of one owner. */
export function noteRead(owner: unknown, name: string, detail: string, again: () => unknown, value = again()): void {
  const known = reads.get(owner) ?? new Map<string, Read>();
  const [read, seen] = [known.get(name + detail), flatten(value)];
  const mayFollowTheme = name.startsWith("--") || (typeof value === "string" && HAS_COLOR.test(value));
  if (read) {
    if (!isSame(read.seen, seen)) read.seen = undefined;
    read.mayFollowTheme ||= mayFollowTheme;
  } else if (++count > MAX_READS) dependOn(BOTH_AXES, `The page measures itself over ${MAX_READS} times.`);
  else reads.set(owner, known.set(name + detail, { name, again, seen, mayFollowTheme }));
}

/** For getters and methods that answer the same for as long as the page stays as it is. */
export function watchReads(holder: object | undefined, names: string[]): void {
  for (const name of names) {
    const descriptor = (holder && Object.getOwnPropertyDescriptor(holder, name)) ?? {};
    const native = Reflect.get(descriptor, descriptor.get ? "get" : "value") as Native;
    onUse(holder, name, (self: object | undefined, args: unknown[], value: unknown) => {
      const owner = self ?? window;
      // A node has no text to tell it by, so each read with one counts as new.
      const detail = JSON.stringify(args, (_, arg: unknown) => (arg instanceof Node ? count : arg));
      noteRead(owner, name, detail, () => Reflect.apply(native, owner, args), value ?? null);
    });
  }
}

function allReads(): Read[] {
  return [...reads.values()].flatMap((known) => [...known.values()]);
}

function readAgain({ again }: Read): unknown[] {
  try {
    return flatten(again() ?? null);
  } catch (error) {
    return [error];
  }
}

export function notePicturedAnswers(): void {
  for (const read of allReads()) read.pictured = readAgain(read);
}

/** The name of a read that would have had another answer in the page as it is now. */
export function findStaleRead(isResized: boolean): string | undefined {
  return allReads().find((read) => {
    // A box that has moved since it was measured did so in any theme, if the theme leaves it where it is now.
    const isExact = isResized || read.mayFollowTheme;
    return !isSame(isExact ? read.seen : (read.pictured ?? read.seen), readAgain(read));
  })?.name;
}
