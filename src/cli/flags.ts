import type { CAC } from "cac";
import type { ScanFilters } from "../report/filters.js";
import type { CiFiles } from "../report/rendered.js";
import { StatecraftError } from "../shared/errors.js";

export type RawFlags = Record<string, unknown>;

/** No real argument can hold a NUL. */
const TEXT_MARK = "\0";

/**
 * cac turns "007" into 7, so each flag's value gets a prefix that keeps it text. It also knows a switch only in camel
 * case, and would take a URL after `--fail-on-new` for its value.
 */
export function protectValues(args: string[], cli: CAC): string[] {
  const options = cli.commands.flatMap((command) => command.options);
  const takesValue = new Set(options.filter(({ required }) => required).map(({ rawName }) => rawName.split(" ")[0]));
  const switches = new Map(
    options
      .filter(({ isBoolean, negated }) => isBoolean && !negated)
      .map(({ rawName, name }) => [rawName, `--${name}`]),
  );
  return args.map((arg, index) => {
    if (takesValue.has(args[index - 1]) && !arg.startsWith("--")) return TEXT_MARK + arg;
    return takesValue.has(arg.split("=")[0]) ? arg.replace("=", `=${TEXT_MARK}`) : (switches.get(arg) ?? arg);
  });
}

function spelling(name: string): string {
  return `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

export function listFlag(flags: RawFlags, name: string): string[] {
  return [flags[name] ?? []].flat().map((value: unknown) => {
    if (typeof value === "string") return value.replace(TEXT_MARK, "");
    throw new StatecraftError("USAGE", `${spelling(name)} needs a value.`, `Write it as ${spelling(name)} <value>.`);
  });
}

export function textFlag(flags: RawFlags, name: string): string | undefined {
  const [value, ...others] = listFlag(flags, name);
  if (others.length === 0) return value;
  throw new StatecraftError("USAGE", `${spelling(name)} was given more than once.`, "Give it one value.");
}

export function numberFlag(flags: RawFlags, name: string): number | undefined {
  const value = textFlag(flags, name);
  if (value === undefined) return undefined;
  if (/^\d+$/.test(value)) return Number(value);
  const message = `${spelling(name)}: expected a whole number, found "${value}".`;
  throw new StatecraftError("USAGE", message, `Write it as ${spelling(name)} 4.`);
}

export function filterFlags(flags: RawFlags): ScanFilters {
  return {
    routes: listFlag(flags, "route"),
    states: listFlag(flags, "state"),
    viewports: listFlag(flags, "viewport"),
    themes: listFlag(flags, "theme"),
    modes: listFlag(flags, "mode"),
  };
}

export function ciFlags(flags: RawFlags): CiFiles {
  return { junit: textFlag(flags, "junit"), markdown: textFlag(flags, "markdown"), html: textFlag(flags, "html") };
}

export function assertAtMostOne(flags: RawFlags, names: string[]): void {
  const given = names.filter((name) => flags[name]).map(spelling);
  if (given.length > 1) throw new StatecraftError("USAGE", `${given.join(" and ")} cannot be combined.`, "Choose one.");
}
