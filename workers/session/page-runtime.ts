// The thread's side of the code that runs in the page.
import { readFileSync } from "node:fs";
import type { CDPSession } from "playwright";
import type { CellTask } from "../../src/protocol/cell.js";
import type { RuntimeApi } from "../browser/runtime/runtime.js";
import { RUNTIME_KEY, type RuntimeSettings } from "../common/page-messages.js";

export function readBundle(name: string): string {
  return readFileSync(new URL(`../browser/${name}.bundle.js`, import.meta.url), "utf8");
}

const RUNTIME = readBundle("runtime");

export function runtimeScript({ cell, auth }: CellTask, mockClues: string[]): string {
  const settings: RuntimeSettings = {
    origin: new URL(cell.url).origin,
    theme: cell.themeSetup,
    sessionStorage: auth?.sessionStorage ?? {},
    frozenTime: cell.freeze.time === undefined ? undefined : Date.parse(cell.freeze.time),
    freezesRandom: cell.freeze.random ?? false,
    mockClues,
    changesLive: cell.mocks.some(({ live }) => live && live.change !== "none"),
  };
  return `(() => { ${RUNTIME}; bundle.install(${JSON.stringify(settings)}); })()`;
}

export class PageRuntime {
  readonly #cdp: CDPSession;

  constructor(cdp: CDPSession) {
    this.#cdp = cdp;
  }

  call<K extends keyof RuntimeApi>(
    method: K,
    ...args: Parameters<RuntimeApi[K]>
  ): Promise<Awaited<ReturnType<RuntimeApi[K]>>> {
    return this.evaluate(`window[Symbol.for("${RUNTIME_KEY}")].${method}(...${JSON.stringify(args)})`);
  }

  async createWorld(frameId: string): Promise<number> {
    return (await this.#cdp.send("Page.createIsolatedWorld", { frameId })).executionContextId;
  }

  /** One round trip, where page.evaluate first injects helpers of its own. It has no time-out. */
  async evaluate<T>(expression: string, contextId?: number): Promise<T> {
    const { result, exceptionDetails } = await this.#cdp.send("Runtime.evaluate", {
      expression,
      contextId,
      awaitPromise: true,
      returnByValue: true,
    });
    if (exceptionDetails)
      throw new Error(exceptionDetails.exception?.description?.split("\n")[0] ?? exceptionDetails.text);
    return result.value as T;
  }
}
