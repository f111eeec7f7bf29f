import path from "node:path";
import { Review } from "../review/review.js";
import { ReviewServer } from "../review/server.js";
import { Watcher } from "../watch/watch.js";
import { textFlag, type RawFlags } from "./flags.js";
import { showReport } from "./review.js";
import { keepHeapSmall, toOptions } from "./scan.js";
import { untilStopped } from "./stoppable.js";
import { tell } from "./terminal.js";
import { WatchOutput } from "./watch-output.js";

export function watchCommand(url: string | undefined, flags: RawFlags): Promise<number> {
  const options = toOptions(url, flags);
  return untilStopped(async ({ signal }) => {
    const cwd = path.resolve(".");
    const review: Review = new Review({
      cwd,
      config: textFlag(flags, "config"),
      betweenScans: (work) => watcher.betweenRounds(work),
    });
    const server = new ReviewServer(review);
    const address = await server.open();
    tell(`Watching for saves. Press Ctrl+C to stop.\nReport: ${address}`);
    if (flags.open) showReport(address);
    const output = new WatchOutput(cwd, address, url, {
      onActivity: (activity) => review.setActivity(activity),
      onNewReport() {
        keepHeapSmall();
        review.refresh();
      },
    });
    const watcher = new Watcher({ ...options, cwd }, output);
    return watcher.run(signal).finally(() => {
      output.clear();
      return server.close();
    });
  });
}
