import { stripVTControlCharacters } from "node:util";

/** A runner takes "::" for a command after any kind of white space, and "##[" anywhere in a line. */
export function withoutCommands(text: string): string {
  return text.replace(/^((?:[^\S\r\n\u2028\u2029]|\u0085)*):(?=:)/gm, "$1: ").replace(/##(?=\w*\[)/g, "## ");
}

/** Text from a page or a file must not move the cursor, reorder the line, or give commands to a CI runner. */
export function plain(text: string): string {
  const printable = stripVTControlCharacters(text)
    .replace(/\r\n?/g, "\n")
    .replace(/[^\P{Cc}\n\t]|\p{Bidi_Control}/gu, "\uFFFD");
  return withoutCommands(printable);
}
