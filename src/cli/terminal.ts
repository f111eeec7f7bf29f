import { StringDecoder } from "node:string_decoder";
import picocolors from "picocolors";
import type { StatecraftError } from "../shared/errors.js";
import { plain, withoutCommands } from "../shared/plain-text.js";

export const isLive = Boolean(process.stderr.isTTY) && process.env.TERM !== "dumb";
export const colors = picocolors.createColors(isLive && !process.env.NO_COLOR);

/** Holds back the start of a line until its end comes, since a command can arrive in pieces. */
function filterLines(stream: NodeJS.WriteStream, filter: (line: string) => string): void {
  const write = stream.write.bind(stream);
  const decoder = new StringDecoder();
  let held = "";
  stream.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
    const text = typeof chunk === "string" ? chunk : decoder.write(Buffer.from(chunk));
    const end = Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1;
    const lines = end > 0 ? held + text.slice(0, end) : "";
    held = end > 0 ? text.slice(end) : held + text;
    const onWritten = rest.find((argument) => typeof argument === "function") as (() => void) | undefined;
    return write(lines.replace(/[^\r\n]+/g, filter), onWritten);
  };
  process.on("exit", () => held && write(filter(held)));
}

/** On GitHub, covers what does not pass through `plain`: a server or a scenario that prints a page's text, and JSON. */
export function guardRunnerLog(): void {
  if (process.env.GITHUB_ACTIONS !== "true") return;
  // Breaking a request to mask a secret would print that secret.
  filterLines(process.stderr, (line) => (line.startsWith("::add-mask::") ? line : withoutCommands(line)));
  // The same value to a reader of JSON, in which no line starts with "::".
  filterLines(process.stdout, (line) => line.replaceAll("##[", String.raw`#\u0023[`));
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
