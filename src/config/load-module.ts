import { isUtf8 } from "node:buffer";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { messageOf, systemCodeOf } from "../shared/errors.js";
import { isRecord } from "../shared/is-record.js";
import { withForwardSlashes } from "../shared/user-paths.js";
import { forgetEditedImports } from "./edited-imports.js";

const OWN_FOLDER = withForwardSlashes(path.resolve(fileURLToPath(import.meta.url), "../../.."));
// By URL, since the entry itself imports this module, through `scan`.
const PUBLIC_ENTRY = new URL("../index.js", import.meta.url).href;

/** The first place in a stack trace that is the user's own code. */
export function userFrameOf(error: unknown): string | undefined {
  const stack = error instanceof Error ? withForwardSlashes(error.stack ?? "") : "";
  const frames = stack.matchAll(/^\s+at (?:.*? \()?(?:async )?((?:file:\/\/)?(?:\/|[A-Za-z]:\/).*?):(\d+):\d+\)?$/gm);
  for (const [, location = "", line] of frames) {
    const file = location.startsWith("file:")
      ? decodeURIComponent(location.replace(/^file:\/\/(\/(?=\w:))?/, ""))
      : location;
    if (file.includes("/node_modules/") || file.startsWith(`${OWN_FOLDER}/`)) continue;
    return `${withForwardSlashes(path.relative(process.cwd(), file))}:${line}`;
  }
  return undefined;
}

export function describeLoadError(error: unknown): string {
  const message = messageOf(error).replace(/\s*\nRequire stack:\n- (.*)[^]*/, ", imported by $1");
  const frame = userFrameOf(error);
  return frame ? `${message} (at ${frame})` : message;
}

/** Evaluates a config or scenario file, and gives its default export. */
export async function loadDefaultExport(file: string): Promise<unknown> {
  const bytes = await readFile(file).catch((error: unknown) => {
    throw systemCodeOf(error) === "ENOENT" ? new Error(`There is no file at ${file}.`) : error;
  });
  if (!isUtf8(bytes) || bytes.includes(0)) throw new Error("The file is not UTF-8 text. Save it as UTF-8.");
  const source = bytes.toString();
  try {
    // Most threads never load a module.
    const { createJiti } = await import("jiti");
    forgetEditedImports(file);
    const jiti = createJiti(file, {
      interopDefault: false,
      tsconfigPaths: true,
      // Under npx the package is not installed where the user's files could resolve it.
      virtualModules: { "statecraft-ui": (await import(PUBLIC_ENTRY)) as unknown },
    });
    // Always transpiled, since Node's own loader would keep an edited file's old version for good.
    const exports: unknown = await jiti.evalModule(source, { filename: file, async: true, forceTranspile: true });
    if (!isRecord(exports)) return exports;
    const isCommonJs = !exports.__esModule && !("default" in exports) && Object.keys(exports).length > 0;
    return isCommonJs ? exports : exports.default;
  } catch (error) {
    throw new Error(describeLoadError(error), { cause: error });
  }
}
