// Tells the page's own uses of the browser from ours, since readiness measures the page too.
import { RUNTIME_SCRIPT } from "../../../common/page-messages.js";
import { dependence } from "./evidence.js";

type Native = (...args: unknown[]) => unknown;
type Listener = (self: never, args: never, value: never) => unknown;

let isRecording = true;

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

/** A caller that cannot be told is taken for the page. */
export function isCalledByPage(callee: (...args: never[]) => unknown): boolean {
  // Nothing more is to be learnt of a load that can serve no other cell.
  if (!isRecording || (dependence.size && dependence.theme)) return false;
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
  { part, matters }: { part?: "set"; matters?: (self: never, args: never, value: never) => boolean } = {},
): void {
  const descriptor = holder && Object.getOwnPropertyDescriptor(holder, name);
  const key = part ?? (descriptor?.get ? "get" : "value");
  const native: unknown = descriptor && Reflect.get(descriptor, key);
  if (typeof native !== "function") return;
  function apply(target: Native, self: never, args: never): unknown {
    const value = Reflect.apply(target, self, args) as never;
    const isTold = (matters?.(self, args, value) ?? true) && isCalledByPage(apply);
    return (isTold ? listener(self, args, value) : undefined) ?? value;
  }
  Object.defineProperty(holder, name, { ...descriptor, [key]: new Proxy(native as Native, { apply }) });
}

/** A browser may lack the interface. */
export function prototypeOf(name: string): object | undefined {
  return (Reflect.get(window, name) as { prototype: object } | undefined)?.prototype;
}

export function namesIn(holder: object | undefined, pattern: RegExp): string[] {
  return Object.getOwnPropertyNames(holder ?? {}).filter((name) => pattern.test(name));
}
