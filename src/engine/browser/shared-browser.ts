import type { BrowserAddress } from "../../protocol/browser-address.js";
import { StatecraftError } from "../../shared/errors.js";
import { describeBrowser } from "./describe-browser.js";

const MAX_REPLACEMENTS_IN_A_ROW = 4;

export interface RunningBrowser {
  /** Each is for one connection. */
  address(this: void): BrowserAddress;
  stop(): Promise<void>;
}

interface Instance {
  server: Promise<RunningBrowser>;
  users: number;
  description?: Promise<string>;
}

export interface Lease {
  address(): BrowserAddress;
  describe(): Promise<string>;
  /** An unhealthy browser gets no new job, and is stopped when its last one ends. */
  release(isHealthy: boolean): Promise<void>;
}

/** The one browser that all jobs share, replaced once however many of them saw it fail. */
export class SharedBrowser {
  readonly #launch: () => Promise<RunningBrowser>;
  readonly #instances = new Set<Instance>();
  #current: Instance | undefined;
  #lossesInARow = 0;
  #isClosed = false;

  constructor(launch: () => Promise<RunningBrowser>) {
    this.#launch = launch;
  }

  async lease(): Promise<Lease> {
    if (this.#isClosed) throw new Error("The browser is closed.");
    const instance = (this.#current ??= this.#start());
    instance.users++;
    const server = await instance.server.catch((error: unknown) => {
      // The next run may find the cause mended.
      if (instance === this.#current) this.#current = undefined;
      this.#instances.delete(instance);
      throw error;
    });
    return {
      address: server.address,
      describe: () => (instance.description ??= describeBrowser(server.address())),
      release: (isHealthy) => this.#release(instance, isHealthy),
    };
  }

  /** For when a job ran to its end or a run starts, so that the losses so far do not count as a browser that keeps dying. */
  forgetLosses(): void {
    this.#lossesInARow = 0;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#instances].map((instance) => this.#stop(instance)));
  }

  #start(): Instance {
    if (this.#lossesInARow > MAX_REPLACEMENTS_IN_A_ROW) {
      const message = `The browser keeps dying: it was lost ${this.#lossesInARow} times in a row.`;
      const hint = "It may be short of memory. Try fewer --workers, or run `statecraft install` for another build.";
      throw new StatecraftError("BROWSER_UNSTABLE", message, hint);
    }
    const instance = { server: this.#launch(), users: 0 };
    this.#instances.add(instance);
    return instance;
  }

  async #release(instance: Instance, isHealthy: boolean): Promise<void> {
    if (!isHealthy && instance === this.#current) {
      this.#current = undefined;
      this.#lossesInARow++;
    }
    if (--instance.users === 0 && instance !== this.#current) await this.#stop(instance);
  }

  async #stop(instance: Instance): Promise<void> {
    // A failed launch has been reported to whoever waited for it.
    const server = await instance.server.catch(() => undefined);
    await server?.stop();
    this.#instances.delete(instance);
  }
}
