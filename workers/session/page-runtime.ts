// The thread's side of the code that runs in the page, its frames and its workers.
import { readFileSync } from "node:fs";
import type { Frame, Locator, Page } from "playwright";
import type { JobTask } from "../../src/protocol/messages.js";
import { ANY_DATA } from "../../src/protocol/outage.js";
import { TIMED_OUT, within } from "../../src/shared/time.js";
import type { RuntimeApi } from "../browser/runtime/runtime.js";
import { RUNTIME_KEY, RUNTIME_SCRIPT, type Pace, type RuntimeSettings } from "../common/page-messages.js";
import { marksOf } from "../common/theme-marks.js";
import type { Driver, Evaluate } from "../driver/driver.js";
import { answerPage } from "../network/adapters/page.js";
import type { Network } from "../network/network.js";

export function readBundle(name: string): string {
  return readFileSync(new URL(`../browser/${name}.bundle.js`, import.meta.url), "utf8");
}

/** The browser draws no frames for an iframe that is out of sight, and a worker may compute or wait for good. */
const ANSWER_TIMEOUT_MS = 2000;
const BUNDLES = {
  page: readBundle("runtime"),
  worker: readBundle("in-worker"),
  popUp: readBundle("pop-up"),
  mode: readBundle("in-mode"),
};

type Method = keyof RuntimeApi;
type Answer<K extends Method> = Awaited<ReturnType<RuntimeApi[K]>>;

export function runtimeSettings(
  { visit, auth, kind, recording, followers, browser }: JobTask,
  network: Network,
  { isDriven, unpreparedWorkers }: Pick<RuntimeSettings, "unpreparedWorkers"> & { isDriven: boolean },
): RuntimeSettings {
  return {
    origin: new URL(visit.url).origin,
    theme: visit.themeSetup,
    sharedThemes: followers && marksOf([visit, ...followers].map(({ themeSetup }) => themeSetup)),
    hide: visit.hide,
    css: visit.css,
    sessionStorage: auth?.sessionStorage ?? {},
    frozenTime: visit.freeze.time === undefined ? recording?.replay?.date : Date.parse(visit.freeze.time),
    freezesRandom: visit.freeze.random ?? false,
    localStorage: { ...visit.themeSetup.localStorage, ...visit.localStorage },
    isGuarded: network.isGuarded,
    watchesInput: network.isGuarded && kind === "login",
    mockClues: network.mocks.clues,
    hasAnyData: visit.mocks.some(({ body }) => body === JSON.stringify(ANY_DATA)),
    unpreparedWorkers,
    isGuest: "borrowed" in browser,
    isStory: visit.story !== undefined,
    watchesClickListeners: kind === "probe" || kind === "click-through",
    firstPace: isDriven ? "free" : "steady",
    copiesStreams: kind === "probe" || kind === "remember" || recording !== undefined,
    isReplay: network.replayer !== undefined,
    changesLive: visit.mocks.some(({ live, operation }) => (live ? live.change !== "none" : operation !== undefined)),
  };
}

export function installScript(bundle: keyof typeof BUNDLES, ...args: unknown[]): string {
  return `(() => { ${BUNDLES[bundle]}; bundle.install(...${JSON.stringify(args)}); })()\n//# sourceURL=${RUNTIME_SCRIPT}\n`;
}

/** A worker has only some of the methods. */
function callOf(method: Method, args: unknown[]): string {
  return `globalThis[Symbol.for("${RUNTIME_KEY}")]?.${method}?.(...${JSON.stringify(args)})`;
}

type ElementMethod = { [K in Method]: Parameters<RuntimeApi[K]> extends [Element[]] ? K : never }[Method];

/** Calls a method with the elements that a locator matches now. */
export function askAbout<K extends ElementMethod>(locator: Locator, method: K): Promise<Answer<K>> {
  return locator.evaluateAll(
    (elements, [key = "", name = ""]) =>
      Reflect.apply(Reflect.get(Reflect.get(window, Symbol.for(key)) as object, name) as () => unknown, undefined, [
        elements,
      ]) as unknown,
    [RUNTIME_KEY, method],
  ) as Promise<Answer<K>>;
}

export class PageRuntime {
  readonly #page: Page;
  readonly #driver: Driver;
  readonly #settings: RuntimeSettings;
  readonly #busyWorkers = new Set<Evaluate>();
  #pace: Pace;

  constructor(page: Page, driver: Driver, settings: RuntimeSettings) {
    [this.#page, this.#driver, this.#settings, this.#pace] = [page, driver, settings, settings.firstPace];
    page.on("framenavigated", (frame) => {
      if (frame !== page.mainFrame() && this.#pace !== settings.firstPace)
        void this.#askFrame(frame, callOf("setPace", [this.#pace]));
    });
  }

  async prepareWorkers(network: Network): Promise<void> {
    await this.#driver.internals?.prepareWorkers(
      (kind) => installScript("worker", this.#settings, this.#pace, kind === "worker"),
      (question) => answerPage(network, question),
    );
  }

  get hasWorkers(): boolean {
    return this.#driver.workers.size > 0;
  }

  /** In the top document alone. */
  call<K extends Method>(method: K, ...args: Parameters<RuntimeApi[K]>): Promise<Answer<K>> {
    return this.#driver.evaluate(`window[Symbol.for("${RUNTIME_KEY}")].${method}(...${JSON.stringify(args)})`);
  }

  /** The top document's answer comes first. A frame or a worker that is gone, or does not answer, is left out. */
  async callEverywhere<K extends Method>(
    method: K,
    ...args: Parameters<RuntimeApi[K]>
  ): Promise<[Answer<K>, ...Partial<Answer<K>>[]]> {
    const expression = callOf(method, args);
    const workers = [...this.#driver.workers].filter((worker) => !this.#busyWorkers.has(worker));
    const [top, ...others] = await Promise.all([
      this.call(method, ...args),
      ...this.#innerFrames().map((frame) => this.#askFrame(frame, expression)),
      ...workers.map((worker) => this.#askWorker(worker, expression)),
    ]);
    return [top, ...(others.filter((answer) => answer !== undefined && answer !== TIMED_OUT) as Answer<K>[])];
  }

  /** One answer for each document, which is `undefined` if that gives none. */
  async callFrames<K extends Method>(
    method: K,
    ...args: Parameters<RuntimeApi[K]>
  ): Promise<(Answer<K> | undefined)[]> {
    const inner = this.#innerFrames().map((frame) => this.#askFrame(frame, callOf(method, args)));
    const answers = await Promise.all([this.call(method, ...args), ...inner]);
    return answers.map((answer) => (answer === TIMED_OUT ? undefined : (answer as Answer<K>)));
  }

  async setPace(pace: Pace): Promise<void> {
    this.#pace = pace;
    await this.callEverywhere("setPace", pace);
  }

  #innerFrames(): Frame[] {
    return this.#page.frames().filter((frame) => frame !== this.#page.mainFrame() && frame.url() !== "");
  }

  #askFrame(frame: Frame, expression: string): Promise<unknown> {
    return within(
      ANSWER_TIMEOUT_MS,
      frame.evaluate(expression).catch(() => undefined),
    );
  }

  /** One that is late is not asked again until it has answered. */
  async #askWorker(worker: Evaluate, expression: string): Promise<unknown> {
    const asking = worker(expression).catch(() => undefined);
    const answer = await within(ANSWER_TIMEOUT_MS, asking);
    if (answer !== TIMED_OUT) return answer;
    this.#busyWorkers.add(worker);
    void asking.then(() => this.#busyWorkers.delete(worker));
    return undefined;
  }
}
