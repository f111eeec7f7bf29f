import { stripVTControlCharacters } from "node:util";
import picocolors from "picocolors";
import type { StatecraftError } from "../shared/errors.js";

export const isLive = Boolean(process.stderr.isTTY) && process.env.TERM !== "dumb";
export const colors = picocolors.createColors(isLive && !process.env.NO_COLOR);

/** Text from a page or a file must not move the cursor, reorder the line, or give commands to a CI runner. */
export function plain(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\r\n?/g, "\n")
    .replace(/[^\P{Cc}\n\t]|\p{Bidi_Control}/gu, "\uFFFD")
    .replace(/^([ \t]*):(?=:)/gm, "$1: ")
    .replace(/##(?=\w*\[)/g, "## ");
}

export function indent(text: string, width: number): string {
  return text.replace(/^(?=.)/gm, " ".repeat(width));
}

export function tell(text: string): void {
  process.stderr.write(`${text}\n`);
}

export function printError({ code, message, hint }: StatecraftError): void {
  tell(`${colors.red(colors.bold(`Error ${code}:`))} ${plain(message)}\n${plain(hint)}`);
}
