// The thread's side of the code that runs in the page.
import { readFileSync } from "node:fs";
import type { Page } from "playwright";
import { within } from "../../src/shared/time.js";
import type { JobTask } from "../../src/protocol/messages.js";
import type { RuntimeApi } from "../browser/runtime/runtime.js";
import { RUNTIME_KEY, type RuntimeSettings } from "../common/page-messages.js";
import type { Driver } from "../driver/driver.js";

export function readBundle(name: string): string {
  return readFileSync(new URL(`../browser/${name}.bundle.js`, import.meta.url), "utf8");
}

/** The browser draws no frames for an iframe that is out of sight. */
const FRAME_TIMEOUT_MS = 2000;
const RUNTIME = readBundle("runtime");

export function runtimeScript({ visit, auth, kind }: JobTask, mockClues: string[], isDriven: boolean): string {
  const settings: RuntimeSettings = {
    origin: new URL(visit.url).origin,
    theme: visit.themeSetup,
    sessionStorage: auth?.sessionStorage ?? {},
    frozenTime: visit.freeze.time === undefined ? undefined : Date.parse(visit.freeze.time),
    freezesRandom: visit.freeze.random ?? false,
    mockClues,
    isDriven,
    copiesStreams: kind === "probe",
    changesLive: visit.mocks.some(({ live, operation }) => (live ? live.change !== "none" : operation !== undefined)),
  };
  return `(() => { ${RUNTIME}; bundle.install(${JSON.stringify(settings)}); })()`;
}

export class PageRuntime {
  readonly #driver: Driver;

  constructor(driver: Driver) {
    this.#driver = driver;
  }

  /** In each frame inside the page. One that is gone, or has not loaded, gives nothing. */
  callInFrames<K extends keyof RuntimeApi>(
    page: Page,
    method: K,
    ...args: Parameters<RuntimeApi[K]>
  ): Promise<unknown[]> {
    const inner = page.frames().filter((frame) => frame !== page.mainFrame() && frame.url() !== "");
    const expression = `window[Symbol.for("${RUNTIME_KEY}")]?.${method}(...${JSON.stringify(args)})`;
    return Promise.all(
      inner.map((frame) =>
        within(
          FRAME_TIMEOUT_MS,
          frame.evaluate(expression).catch(() => undefined),
        ),
      ),
    );
  }

  call<K extends keyof RuntimeApi>(
    method: K,
    ...args: Parameters<RuntimeApi[K]>
  ): Promise<Awaited<ReturnType<RuntimeApi[K]>>> {
    return this.#driver.evaluate(`window[Symbol.for("${RUNTIME_KEY}")].${method}(...${JSON.stringify(args)})`);
  }
}
