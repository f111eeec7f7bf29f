import path from "node:path";
import { openInBrowser } from "../output/open-report.js";
import { toStatecraftError } from "../shared/errors.js";
import { LiveReport } from "../watch/live-report.js";
import { watch } from "../watch/watch.js";
import type { RawFlags } from "./flags.js";
import { keepHeapSmall, toOptions } from "./scan.js";
import { untilStopped } from "./stoppable.js";
import { printError, tell } from "./terminal.js";
import { WatchOutput } from "./watch-output.js";

export function watchCommand(url: string | undefined, flags: RawFlags): Promise<number> {
  const options = toOptions(url, flags);
  return untilStopped(async ({ signal }) => {
    const cwd = path.resolve(".");
    const report = new LiveReport(cwd);
    const address = await report.open();
    tell(`Watching for saves. Press Ctrl+C to stop.\nReport: ${address}`);
    if (flags.open) openInBrowser(address, address).catch((error: unknown) => printError(toStatecraftError(error)));
    const output = new WatchOutput(cwd, address, url, () => {
      keepHeapSmall();
      report.announce();
    });
    return watch({ ...options, cwd }, output, signal).finally(() => {
      output.clear();
      report.close();
    });
  });
}
