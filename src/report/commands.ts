// Commands that the reports and the terminal offer for copying.
import type { CellId } from "./cell-id.js";
import type { Records } from "./records.js";

function quote(arg: string): string {
  if (/^[\w./:-]+$/.test(arg)) return arg;
  // Double quotes mean the same to every shell, cmd.exe included, as long as nothing in them expands.
  return /["$`\\!%]/.test(arg) ? `'${arg.replaceAll("'", String.raw`'\''`)}'` : `"${arg}"`;
}

/** By the package's name, which npx finds whether or not it is installed. */
function command(args: string[]): string {
  return `npx statecraft-ui ${args.map(quote).join(" ")}`;
}

function filtersFor({ routeId, stateId, viewportId, theme }: CellId): string[] {
  return ["--route", routeId, "--state", stateId, "--viewport", viewportId, "--theme", theme];
}

export function rerunCommand({ args }: Records, cell?: CellId): string {
  return command(["scan", ...args, ...(cell ? filtersFor(cell) : ["--failed"])]);
}

export function approveCommand(cell?: CellId): string {
  return command(["approve", ...(cell ? filtersFor(cell) : [])]);
}
