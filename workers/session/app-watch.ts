import { acceptsConnections } from "../../src/shared/connections.js";
import { originOf } from "../../src/shared/urls.js";
import { isLostConnection } from "../driver/network-errors.js";
import type { NetworkLog } from "../network/log.js";
import type { RunningJob } from "../thread/running-job.js";

/** Ends a cell at once when the app dies under it. Its picture would show an outage, not its state. */
export class AppWatch {
  readonly #run: RunningJob;
  #probe: Promise<void> | undefined;
  #isDown = false;

  constructor(run: RunningJob, log: NetworkLog) {
    this.#run = run;
    const { visit, settings } = run.task;
    if (!settings.isDirectlyReachable) return;
    log.on("end", ({ request, error = "" }) => {
      // One broken request proves nothing, and a scenario may have faked it.
      if (isLostConnection(error) && originOf(request.url) === originOf(visit.url)) this.#probe ??= this.#checkApp();
    });
  }

  /** Makes the outage the cell's reason, in place of whatever it led to. */
  async finish(): Promise<void> {
    const { failures, task } = this.#run;
    const mayBeDown = task.settings.isDirectlyReachable && failures.some(({ message }) => isLostConnection(message));
    await (this.#probe ?? (mayBeDown ? this.#checkApp() : undefined));
    if (!this.#isDown) return;
    const message = `The app at ${originOf(task.visit.url)} stopped answering during the scan.`;
    failures.splice(0, failures.length, { code: "NAVIGATION_FAILED", message });
  }

  async #checkApp(): Promise<void> {
    this.#isDown ||= !(await acceptsConnections(this.#run.task.visit.url));
    this.#probe = undefined;
    if (this.#isDown) this.#run.stop();
  }
}
