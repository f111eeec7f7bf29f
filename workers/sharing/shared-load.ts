// One load that serves several cells. It is shown to be sound for each, or that cell is left to a load of its own.
import type { Frame } from "playwright";
import type { Cell } from "../../src/protocol/cell.js";
import type { JobNotes } from "../../src/protocol/jobs.js";
import { addDependence, axesBetween, BOTH_AXES, type Axis, type Dependence } from "../../src/protocol/sharing.js";
import { TIMED_OUT, within } from "../../src/shared/time.js";
import type { RuntimeApi } from "../browser/runtime/runtime.js";
import { internalsOf } from "../driver/driver.js";
import type { ScenarioPage } from "../lifecycle/load-page.js";
import type { Arrival } from "../lifecycle/picture-cell.js";
import { passGatesOfCell } from "../readiness/readiness.js";
import type { Session } from "../session/session.js";
import type { RunningJob } from "../thread/running-job.js";
import { HookWatch } from "./hooks.js";
import { dependenceOfTraffic, traceOf } from "./traffic.js";

const ASSETS_TIMEOUT_MS = 3000;
const HAS_MOVED_ON = "The page goes on changing after its picture.";

type Answer<K extends keyof RuntimeApi> = Awaited<ReturnType<RuntimeApi[K]>>;

export class SharedLoad {
  readonly dependence: Dependence = {};
  /** The load's own, with nothing of the first cell's picture or hooks. */
  notes: JobNotes = {};
  /** Set once the first cell is checked, and until the page can serve no other. */
  isUsable = false;
  readonly opened: ScenarioPage;
  readonly #first: RunningJob<Cell>;
  readonly #session: Session;
  readonly #hooks = new HookWatch();
  #warnings: string[] | undefined;
  #trace = "";
  /** The last cell that was pictured, and the one that the window is set for. */
  #pictured: Cell;
  #shown: Cell;

  /** Call it before the page loads, and load `opened`. */
  constructor(first: RunningJob<Cell>, opened: ScenarioPage) {
    const { session } = opened;
    [this.#first, this.#session, this.opened] = [first, session, this.#hooks.watch(opened)];
    this.#pictured = this.#shown = first.task.visit;
    // Its snapshots read all of the page.
    if (first.task.settings.trace) addDependence(this.dependence, BOTH_AXES, "A trace is recorded.");
    const loaded = new Set<Frame>();
    const noteLoss = (): void => addDependence(this.dependence, BOTH_AXES, "A frame is replaced as the page loads.");
    session.page.on("framedetached", noteLoss);
    session.page.on("framenavigated", (frame) => {
      if (!frame.parentFrame() || frame.url() === "about:blank") return;
      if (loaded.has(frame)) noteLoss();
      loaded.add(frame);
    });
    session.beforeScrolling = async (): Promise<void> => {
      this.#hooks.setOn(false);
      this.#warnings = [...(first.notes.warnings ?? [])];
      await session.runtime.callEverywhere("noteMarkup");
    };
  }

  /** For the first cell, once it is checked. */
  async hold(): Promise<void> {
    const session = this.#session;
    const { warnings: _, ...notes } = structuredClone(this.#first.notes);
    this.notes = { ...notes, ...(this.#warnings?.length && { warnings: this.#warnings }) };
    this.#trace = traceOf(session);
    // It fails if the page has gone on, which the first cell's own steps will tell.
    const found = await Promise.all([this.#askFrames("holdLoad"), dependenceOfTraffic(session)]).catch(() => undefined);
    this.#learn(this.#hooks.dependence, ...(found?.flat() ?? []));
    if (session.hasWaitedByLooks)
      this.dependence.size ??= "The page is waited for through a spinner or retries, which another size may not show.";
    this.isUsable = found !== undefined;
    this.#hooks.setOn(true);
  }

  mayServe(cell: Cell): boolean {
    this.#learn(this.#hooks.dependence);
    const isTied = (other: Cell): boolean => axesBetween(other, cell).some((axis) => this.dependence[axis]);
    return this.isUsable && !isTied(this.#first.task.visit) && !isTied(this.#pictured);
  }

  hasPictured(cell: Cell): boolean {
    return this.#pictured === cell;
  }

  /** For every cell but the first. Its job is stopped where the page would not be sound for it. */
  arrivalOf(run: RunningJob<Cell>): Arrival {
    const { session, hookContext } = this.opened;
    const {
      viewport: { width, height },
      theme,
    } = run.task.visit;
    return {
      open: async () => ({ ...this.opened, hookContext: { ...hookContext, viewport: { width, height }, theme } }),
      load: async () => {
        this.#hooks.setOn(false);
        Object.assign(session, { fullHeight: undefined, isAtData: undefined });
        await run.step("sharing", () => this.#turnInto(run));
        await run.step("readiness", () => passGatesOfCell(session, run));
      },
      onChecked: () => run.step("checks", () => this.#judge(run)),
    };
  }

  async #judge(run: RunningJob<Cell>): Promise<void> {
    const verdicts = await this.#askFrames("judgeCell", this.#isResized(run.task.visit));
    const doubt = verdicts.find((verdict) => verdict.doubt)?.doubt;
    if (doubt ?? traceOf(this.#session) !== this.#trace)
      return this.#giveUp(run, doubt ?? "The page asks for more, or has an error, in another viewport or theme.");
    this.#learn(...verdicts.map(({ dependence }) => dependence));
    this.#pictured = run.task.visit;
    this.#hooks.setOn(true);
  }

  /** For a cell that failed in a way that leaves the page in doubt. */
  abandon(cell: Cell, reason: string): void {
    if (this.isUsable) addDependence(this.dependence, axesBetween(this.#pictured, cell), reason);
    this.isUsable = false;
  }

  async #turnInto(run: RunningJob<Cell>): Promise<void> {
    const { page, runtime, driver, network, hasSettled } = this.#session;
    const { visit: cell } = run.task;
    const { width, height } = cell.viewport;
    network.beginActing({ hasLoaded: hasSettled === true });
    const [isAsLoaded] = await Promise.all([this.#askFrames("leaveCell"), internalsOf(driver).assets.start()]);
    if (isAsLoaded.includes(false) || traceOf(this.#session) !== this.#trace)
      return this.#giveUp(run, HAS_MOVED_ON, BOTH_AXES);
    const shown = this.#shown;
    this.#shown = cell;
    await Promise.all([
      axesBetween(shown, cell).includes("size") && page.setViewportSize({ width, height }),
      shown.isDark !== cell.isDark && page.emulateMedia({ colorScheme: cell.isDark ? "dark" : "light" }),
    ]);
    const size = this.#isResized(cell) ? { width, height } : null;
    const theme = shown.theme === cell.theme ? null : cell.themeSetup;
    const stale = (await this.#askFrames("enterCell", theme, size)).find(Boolean);
    if (stale) {
      // The page has been told nothing of a theme, and can still serve another size.
      this.isUsable = !size;
      addDependence(this.dependence, axesBetween(this.#pictured, cell), stale);
      return run.stop();
    }
    if ((await within(ASSETS_TIMEOUT_MS, internalsOf(driver).assets.untilLoaded())) === TIMED_OUT)
      return this.#giveUp(run, "An image or a font that only some cells need is slow to come.");
    const isReady = async (ready: string): Promise<boolean> =>
      (await runtime.call("awaitCssSelector", ready, 1)) ||
      (await page.locator(ready).filter({ visible: true }).count()) > 0;
    if (cell.ready && !(await isReady(cell.ready))) this.#giveUp(run, "Its ready selector shows in only some cells.");
  }

  #isResized(cell: Cell): boolean {
    return axesBetween(this.#first.task.visit, cell).includes("size");
  }

  #giveUp(run: RunningJob<Cell>, reason: string, axes: Axis[] = axesBetween(this.#pictured, run.task.visit)): void {
    addDependence(this.dependence, axes, reason);
    this.isUsable = false;
    run.stop();
  }

  #learn(...found: Dependence[]): void {
    for (const each of found) for (const axis of BOTH_AXES) if (each[axis]) this.dependence[axis] ??= each[axis];
  }

  /** Throws if a frame does not answer, since nothing is then known of it. */
  async #askFrames<K extends keyof RuntimeApi>(method: K, ...args: Parameters<RuntimeApi[K]>): Promise<Answer<K>[]> {
    const answers = await this.#session.runtime.callFrames(method, ...args);
    if (answers.includes(undefined)) throw new Error("A frame does not answer.");
    return answers as Answer<K>[];
  }
}
