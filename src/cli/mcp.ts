import { statSync } from "node:fs";
import path from "node:path";
import { Writable } from "node:stream";
import { StatecraftError } from "../shared/errors.js";
import { withForwardSlashes } from "../shared/user-paths.js";
import { isInnerProcess, openDataChannel, runInnerProcess } from "./data-channel.js";
import { textFlag, type RawFlags } from "./flags.js";
import { toOptions } from "./scan.js";
import { untilStopped } from "./stoppable.js";

export async function mcpCommand(url: string | undefined, flags: RawFlags): Promise<number> {
  const cwd = path.resolve(withForwardSlashes(textFlag(flags, "cwd") ?? "."));
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
    throw new StatecraftError("USAGE", `--cwd names ${cwd}, which is no folder.`, "Name the project's folder.");
  if (!isInnerProcess()) return runInnerProcess();
  // A config may read files by relative paths.
  process.chdir(cwd);
  const { serveMcp } = await import("../mcp/server.js");
  return untilStopped(async ({ signal, stop }) => {
    const channel = openDataChannel(stop);
    const output = new Writable({
      decodeStrings: false,
      write: (text: string, _, done) => void channel.write(text).then(() => done()),
    });
    await serveMcp({ ...toOptions(url, flags), cwd }, process.stdin, output, signal).finally(() => channel.close());
    return 0;
  });
}
