// Notes the variables that the user's code reads in this thread, and whether it reads the clock.
// A module is evaluated once and serves many cells, so a read is kept under the file that made it, and not under a job.
import { syncBuiltinESMExports } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { filesOfModule } from "../../src/config/module-files.js";
import { ALL_NAMES, variableDigest, type Variables } from "../../src/inputs/variables.js";
import { watchClockReads } from "../common/clock-reads.js";

export interface CodeUses {
  clock: boolean;
  variables: Variables;
}

const OWN_FOLDER = fileURLToPath(new URL("../../", import.meta.url));
/** These run the user's code, and read their own settings. */
const OWN_TOOLS = /[\\/]node_modules[\\/](playwright|playwright-core|jiti|piscina)[\\/]/;
/** Enough to get past Node's own frames. */
const STACK_DEPTH = 12;

const usesByFile = new Map<string, CodeUses>();
/** From each scenario or login that this thread has loaded, to its files. */
const modules = new Map<string, Set<string>>();

/** The file of the code that called the function that called `listener`. */
function readerBehind(listener: (...values: never[]) => unknown): string | undefined {
  // oxlint-disable-next-line typescript/unbound-method
  const { prepareStackTrace, stackTraceLimit } = Error;
  Object.assign(Error, { prepareStackTrace: (_: Error, sites: unknown) => sites, stackTraceLimit: STACK_DEPTH });
  const holder = { stack: [] as NodeJS.CallSite[] };
  Error.captureStackTrace(holder, listener);
  const names = holder.stack.slice(1).map((site) => site.getFileName());
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  const name = names.find((each) => each && !each.startsWith("node:"));
  if (!name) return undefined;
  return name.startsWith("file:") ? fileURLToPath(name) : path.normalize(name);
}

/** Gives nothing if the reader is Node, Statecraft or one of its tools. */
function usesOf(file: string | undefined): CodeUses | undefined {
  if (file === undefined || file.startsWith(OWN_FOLDER) || OWN_TOOLS.test(file)) return undefined;
  const uses = usesByFile.get(file) ?? { clock: false, variables: {} };
  usesByFile.set(file, uses);
  return uses;
}

function noteClock(): void {
  const uses = usesOf(readerBehind(noteClock));
  if (uses) uses.clock = true;
}

function noteVariable(name: string | symbol, env: NodeJS.ProcessEnv): void {
  if (typeof name === "symbol") return;
  const uses = usesOf(readerBehind(noteVariable));
  if (uses) uses.variables[name] = variableDigest(name, env);
}

function watchVariables(): void {
  process.env = new Proxy(process.env, {
    get: (env, name) => (noteVariable(name, env), Reflect.get(env, name) as unknown),
    has: (env, name) => (noteVariable(name, env), Reflect.has(env, name)),
    getOwnPropertyDescriptor: (env, name) => (noteVariable(name, env), Reflect.getOwnPropertyDescriptor(env, name)),
    ownKeys: (env) => (noteVariable(ALL_NAMES, env), Reflect.ownKeys(env)),
    // By default a proxy would define the property, which the real object refuses.
    set: (env, name, value) => Reflect.set(env, name, value),
  });
  // For `import { env } from "node:process"`.
  syncBuiltinESMExports();
}

/** Call it before the module is evaluated. A thread that runs none of the user's code is not watched. */
export function watchCodeUses(entry: string): void {
  if (modules.size === 0) {
    watchVariables();
    watchClockReads(noteClock);
  }
  modules.set(entry, new Set(filesOfModule(entry).map((file) => path.normalize(file))));
}

/** What a package reads, or any other file that no module is known to import, counts for every module. */
export function codeUsesOf(entry: string): CodeUses {
  const isKnown = (file: string): boolean => [...modules.values()].some((files) => files.has(file));
  const all = [...usesByFile].flatMap(([file, uses]) => (modules.get(entry)?.has(file) || !isKnown(file) ? uses : []));
  return {
    clock: all.some(({ clock }) => clock),
    variables: Object.fromEntries(all.flatMap(({ variables }) => Object.entries(variables))),
  };
}
