// Commands that the reports and the terminal offer for copying.
import type { CellId } from "./cell-id.js";
import type { Records } from "./records.js";
import { REDACTED, redactURL } from "./redact.js";

/** Stands for an address that cannot be stored, since it has credentials or a query. */
const URL_PLACEHOLDER = "<url>";
export const OTHER_URL_PLACEHOLDER = "<other-url>";
const PLAIN_WORD = /^([a-z][a-z-]{0,15}|\d{1,4})$/;
const SECRET_NAME = /key|token|secret|pass|pwd|auth|sig|code|session|sid|jwt|pin|otp/i;

export function quoteArgument(arg: string, platform: NodeJS.Platform = process.platform): string {
  if (/^[\w./:-]+$/.test(arg)) return arg;
  // cmd.exe knows no single quotes, and expands %NAME% even between double ones.
  if (platform === "win32") {
    // A backslash would escape the quote that follows it.
    const safe = arg.replace(/\\+(?="|$|%[a-z_][\w()]*%)/gi, "$&$&");
    return `"${safe.replaceAll('"', '""').replace(/%(?=[a-z_][\w()]*%)/gi, '"^%"')}"`;
  }
  // Double quotes mean the same to every shell, as long as nothing in them expands.
  return /["$`\\!]/.test(arg) ? `'${arg.replaceAll("'", String.raw`'\''`)}'` : `"${arg}"`;
}

export function storableURL(url: string, placeholder = URL_PLACEHOLDER): string {
  return redactURL(url) === url ? url : placeholder;
}

export function isPlainPair(name: string, value: string): boolean {
  return !SECRET_NAME.test(name) && PLAIN_WORD.test(value);
}

/** Only a query of short, plain words may go to the terminal, which a CI run keeps as a log. */
function isPrintable(url: string): boolean {
  const [address = "", query] = url.split(/\?(.*)/s);
  const pairs = [...new URLSearchParams(query)];
  return redactURL(address) === address && pairs.every(([name, value]) => isPlainPair(name, value));
}

/** By the package's name, which npx finds whether or not it is installed. */
function command(args: string[]): string {
  return `npx statecraft-ui ${args.map((arg) => ([URL_PLACEHOLDER, OTHER_URL_PLACEHOLDER].includes(arg) ? arg : quoteArgument(arg))).join(" ")}`;
}

function filtersFor({ routeId, stateId, viewportId, theme, mode }: CellId): string[] {
  return [
    "--route",
    routeId,
    "--state",
    stateId,
    "--viewport",
    viewportId,
    "--theme",
    theme,
    ...(mode ? ["--mode", mode] : []),
  ];
}

/** `typedURL` is the address as the user gave it, where that is known. */
function scanAgain({ args }: Records, choice: string[], typedURL?: string): string {
  const url = typedURL && isPrintable(typedURL) ? typedURL : URL_PLACEHOLDER;
  // Version 1 of records.json may have such an address redacted.
  const given = args.map((arg) => (arg === URL_PLACEHOLDER || arg.includes(REDACTED) ? url : arg));
  return command(["scan", ...given, ...choice]);
}

/** Reruns one cell, or else those that failed. */
export function rerunCommand(records: Records, cell?: CellId, typedURL?: string): string {
  // With a URL, --mode would choose the modes anew.
  const chosen = cell && records.isDiscovered ? { ...cell, mode: undefined } : cell;
  return scanAgain(records, chosen ? [...filtersFor(chosen), "--keep"] : ["--failed"], typedURL);
}

export function scanCommand(records: Records): string {
  return scanAgain(records, []);
}

/** `args` are a scan's, of which `record` takes those that say what to visit. */
export function recordCommand(args: string[], routeId?: string): string {
  const isForJudging = (arg: string, index: number): boolean =>
    ["--strict", "--fail-on-new", "--replay", "--no-replay", "--against"].includes(arg) ||
    args[index - 1] === "--against";
  return command([
    "record",
    ...args.filter((arg, index) => !isForJudging(arg, index)),
    ...(routeId ? ["--route", routeId] : []),
  ]);
}

export function scanURLCommand(url: string): string {
  return command(["scan", storableURL(url)]);
}

export function causeCommand(records: Records, id: string, typedURL?: string): string {
  return scanAgain(records, ["--cause", id], typedURL);
}

/** What to say next to a command that cannot be run as it is. */
export function commandHint(text: string): string | undefined {
  const hints = Object.entries({ [URL_PLACEHOLDER]: "scanned", [OTHER_URL_PLACEHOLDER]: "compared with" })
    .filter(([placeholder]) => text.includes(` ${placeholder}`))
    .map(([placeholder, verb]) => `Put the address that you ${verb} in place of ${placeholder}.`);
  return hints.join(" ") || undefined;
}

export function approveCommand(cell?: CellId): string {
  return command(["approve", ...(cell ? filtersFor(cell) : [])]);
}

export function reviewCommand(): string {
  return command(["review"]);
}

export function pruneCommand(): string {
  return command(["approve", "--prune"]);
}

export function approveCauseCommand(ids: string[], from?: string): string {
  return command(["approve", ...(from === undefined ? [] : ["--from", from]), ...ids.flatMap((id) => ["--cause", id])]);
}
