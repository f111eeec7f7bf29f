// Outside Chromium, a worker's sockets cannot be guarded. A cell that might write through one does not run.
import type { Page } from "playwright";
import { browserFor } from "../../src/protocol/visit.js";
import { BROWSER_TITLES } from "../../src/shared/browsers.js";
import { CANNOT_RUN_MARK } from "../common/page-messages.js";
import type { Network } from "../network/network.js";
import type { RunningJob } from "../thread/running-job.js";
import type { PageRuntime } from "./page-runtime.js";

const DOINGS = {
  SharedWorker: "starts a shared worker, whose requests",
  Worker: "starts a worker, whose sockets",
  socket: "has a worker that opens a socket, whose messages",
};

/** `mustHoldBack` is for a visit that will not stay honest. */
export function watchUnpreparedWorkers(
  run: RunningJob,
  { page, network, runtime }: { page: Page; network: Network; runtime: PageRuntime },
  mustHoldBack: boolean,
): void {
  const browser = BROWSER_TITLES[browserFor(run.task.visit)];
  const giveUp = (kind: keyof typeof DOINGS): void =>
    run.giveUp(`The page ${DOINGS[kind]} cannot be held back in ${browser}.`);
  page.on("console", (message) => {
    const kind = (["Worker", "SharedWorker"] as const).find((each) => message.text() === CANNOT_RUN_MARK + each);
    if (kind) giveUp(kind);
  });
  page.on("pageerror", ({ message }) => {
    if (message.includes("serviceWorker"))
      run.giveUp(`The page needs a service worker, and those are off in ${browser}.`);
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
    giveUp("socket");
    return false;
  };
  network.log.on("document", () => opened.clear());
}
