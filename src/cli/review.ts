import { once } from "node:events";
import { unwatchFile, watchFile } from "node:fs";
import path from "node:path";
import { openInBrowser } from "../output/open-report.js";
import { JSON_REPORT } from "../report/output-paths.js";
import { withImportedScan } from "../review/import-report.js";
import { Review, type ReviewOptions } from "../review/review.js";
import { ReviewServer } from "../review/server.js";
import { toStatecraftError } from "../shared/errors.js";
import { plain } from "../shared/plain-text.js";
import { textFlag, type RawFlags } from "./flags.js";
import { untilStopped } from "./stoppable.js";
import { colors, tell } from "./terminal.js";

const POLL_MS = 500;

/** Without a browser to open, as over SSH, the printed address is enough. */
export function showReport(address: string): void {
  openInBrowser(address, address).catch((error: unknown) =>
    tell(colors.dim(`${plain(toStatecraftError(error).message)} Open the address yourself.`)),
  );
}

async function serve(options: ReviewOptions, opens: boolean, signal: AbortSignal): Promise<number> {
  const review = new Review(options);
  review.refresh();
  const server = new ReviewServer(review);
  const address = await server.open();
  const reportFile = path.join(options.cwd, JSON_REPORT);
  function followNewScan(): void {
    try {
      review.refresh();
    } catch {
      // The files are being replaced, and will be seen once they are back.
    }
  }
  if (!options.imported) watchFile(reportFile, { interval: POLL_MS }, followNewScan);
  tell(`Review: ${address}\nWhat you accept is stored at once. Press Ctrl+C when you are done.`);
  if (opens) showReport(address);
  if (!signal.aborted) await once(signal, "abort");
  unwatchFile(reportFile);
  await server.close();
  const { marks, settled } = review.state;
  const made = Object.entries(marks).flatMap(([id, mark]) => (settled.includes(id) ? [] : mark));
  const accepted = made.filter((mark) => mark === "accepted").length;
  const advice = accepted > 0 ? " Commit the folder statecraft/." : "";
  tell(`\n${accepted} accepted, ${made.length - accepted} rejected.${advice}`);
  return 0;
}

export function reviewCommand(report: string | undefined, flags: RawFlags): Promise<number> {
  const options = { cwd: process.cwd(), config: textFlag(flags, "config") };
  const opens = flags.open !== false;
  return untilStopped(({ signal }) =>
    report === undefined
      ? serve(options, opens, signal)
      : withImportedScan(options, report, (scan) =>
          serve({ ...options, imported: { scan, name: report } }, opens, signal),
        ),
  );
}
