// Outside Chromium, a worker's sockets cannot be guarded. A cell that might write through one does not run.
import type { Page } from "playwright";
import { browserFor } from "../../src/protocol/visit.js";
import { BROWSER_TITLES } from "../../src/shared/browsers.js";
import { WORKER_REFUSED_MARK } from "../common/page-messages.js";
import type { Network } from "../network/network.js";
import type { RunningJob } from "../thread/running-job.js";
import type { PageRuntime } from "./page-runtime.js";

/** `mustHoldBack` is for a visit that will not stay honest. */
export function watchUnpreparedWorkers(
  run: RunningJob,
  { page, network, runtime }: { page: Page; network: Network; runtime: PageRuntime },
  mustHoldBack: boolean,
): void {
  const browser = BROWSER_TITLES[browserFor(run.task.visit)];
  function noteError(text: string): void {
    const kind = /\b(service|shared)worker\b/i.exec(text)?.[1]?.toLowerCase();
    if (kind) run.giveUp(`The page needs a ${kind} worker, whose requests cannot be held back in ${browser}.`);
  }
  page.on("pageerror", ({ message }) => noteError(message));
  page.on("console", (message) => {
    if (message.type() === "error") noteError(message.text());
    if (message.text() === WORKER_REFUSED_MARK)
      run.giveUp(`The page starts a worker, whose sockets cannot be held back in ${browser}.`);
  });
  if (!mustHoldBack) return;

  const opened = new Map<string, number>();
  network.mayOpenSocket = async (url) => {
    const count = (opened.get(url) ?? 0) + 1;
    opened.set(url, count);
    const counts = await runtime.callFrames("countSockets", url).catch(() => undefined);
    const isPagesOwn = count <= (counts ?? []).reduce((sum: number, each = 0) => sum + each, 0);
    // A document that has gone since may have opened the others.
    if (isPagesOwn || page.workers().length === 0) return isPagesOwn;
    run.giveUp(`The page has a worker that opens a socket, whose messages cannot be held back in ${browser}.`);
    return false;
  };
  network.log.on("document", () => opened.clear());
}
