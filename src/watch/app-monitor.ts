import { acceptsConnections } from "../shared/connections.js";

const POLL_MS = 250;

/** Tells when the app's server goes away, and when it is back. */
export class AppMonitor {
  readonly #onChange: (isUp: boolean) => void;
  #url: string | undefined;
  #isUp: boolean | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(onChange: (isUp: boolean) => void) {
    this.#onChange = onChange;
  }

  follow(url: string | undefined): void {
    if (url === this.#url) return;
    clearTimeout(this.#timer);
    [this.#url, this.#isUp] = [url, undefined];
    if (url) void this.#poll(url);
  }

  /** A scan has found it so, perhaps between two polls. */
  noteDown(): void {
    this.#isUp = false;
  }

  async #poll(url: string): Promise<void> {
    const isUp = await acceptsConnections(url);
    if (url !== this.#url) return;
    const hasChanged = this.#isUp === !isUp;
    this.#isUp = isUp;
    this.#timer = setTimeout(() => void this.#poll(url), POLL_MS);
    if (hasChanged) this.#onChange(isUp);
  }
}
