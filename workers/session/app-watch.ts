import type { Page } from "playwright";
import { acceptsConnections } from "../../src/shared/connections.js";
import { originOf } from "../../src/shared/urls.js";
import type { CellRun } from "../thread/running-job.js";

const LOST_CONNECTION =
  /ERR_(CONNECTION_|EMPTY_RESPONSE|INCOMPLETE_CHUNKED|CONTENT_LENGTH_MISMATCH|SOCKET_NOT_CONNECTED)/;

/** Ends a cell at once when the app dies under it. Its picture would show an outage, not its state. */
export class AppWatch {
  readonly #run: CellRun;
  #probe: Promise<void> | undefined;
  #isDown = false;

  constructor(run: CellRun, page: Page) {
    this.#run = run;
    const { cell, settings } = run.task;
    if (!settings.isDirectlyReachable) return;
    page.on("requestfailed", (request) => {
      const isLost = LOST_CONNECTION.test(request.failure()?.errorText ?? "");
      // One broken request proves nothing, and a scenario may have faked it.
      if (isLost && originOf(request.url()) === originOf(cell.url)) this.#probe ??= this.#checkApp();
    });
  }

  /** Makes the outage the cell's reason, in place of whatever it led to. */
  async finish(): Promise<void> {
    const { failures, task } = this.#run;
    const mayBeDown =
      task.settings.isDirectlyReachable && failures.some(({ message }) => LOST_CONNECTION.test(message));
    await (this.#probe ?? (mayBeDown ? this.#checkApp() : undefined));
    if (!this.#isDown) return;
    const message = `The app at ${originOf(task.cell.url)} stopped answering during the scan.`;
    failures.splice(0, failures.length, { code: "NAVIGATION_FAILED", message });
  }

  async #checkApp(): Promise<void> {
    this.#isDown ||= !(await acceptsConnections(this.#run.task.cell.url));
    this.#probe = undefined;
    if (this.#isDown) this.#run.stop();
  }
}
