// The page that a login goes through, on whichever origin and in whichever pop-up that is.
import { setTimeout as sleep } from "node:timers/promises";
import type { ElementHandle, Frame, JSHandle, Page } from "playwright";
import { originOf } from "../../src/shared/urls.js";
import type { Reading } from "../browser/login/login.js";
import type { LoginPage } from "../common/login-page.js";
import type { Exchange } from "../network/log.js";
import { readBundle } from "../session/page-runtime.js";
import type { Session } from "../session/session.js";
import type { RunningJob } from "../thread/running-job.js";

const READ = `(() => { ${readBundle("login")}; return bundle.read(); })()`;
const POLL_MS = 100;
/** A read that is open for longer is taken for a long poll. */
const LONGEST_READ_MS = 4000;
/** A page that only redirects, or draws late, is blank for a while. */
const BLANK_MS = 3000;

export interface Seen extends LoginPage {
  url: string;
  handle: JSHandle<Reading>;
}

export async function partOf({ handle }: Seen, part: "name" | "password" | "submit" | number): Promise<ElementHandle> {
  const found = await handle.evaluateHandle((all, key) => (typeof key === "number" ? all.ways[key] : all[key]), part);
  const element = found.asElement();
  if (!element) throw new Error("Enter does not send the form, and no one button of it stands out. Nothing was sent.");
  return element;
}

export class Tab {
  readonly session: Session;
  readonly #run: RunningJob;
  #mark = 0;

  constructor(session: Session, run: RunningJob) {
    [this.session, this.#run] = [session, run];
  }

  get page(): Page {
    return this.session.context.pages().at(-1) ?? this.session.page;
  }

  /** The requests since the last `mark` or `load`. */
  get exchanges(): Exchange[] {
    return this.session.network.log.exchanges.slice(this.#mark);
  }

  mark(): void {
    this.#mark = this.session.network.log.exchanges.length;
  }

  async load(url: string, quietMs: number): Promise<Seen> {
    const { context, page } = this.session;
    for (const popUp of context.pages().filter((each) => each !== page)) await popUp.close();
    // Going to another hash of the same document would load nothing.
    if (url.includes("#")) await page.goto("about:blank");
    this.mark();
    await page.goto(url, { waitUntil: "commit" });
    return this.settle(quietMs, ({ asksFor }) => asksFor === "password");
  }

  /** Waits until the page has been still for `quietMs`, or for a moment if it is the one that is awaited. */
  async settle(quietMs: number, isAwaited: (seen: Seen) => boolean = () => false): Promise<Seen> {
    const deadline = performance.now() + this.#run.task.settings.timeouts.readiness;
    let [last, since] = ["", performance.now()];
    for (;;) {
      if (this.#run.isStopped) throw new Error("The login has ended.");
      // A navigation ends a reading.
      const seen = await this.#read().catch(() => undefined);
      const now = JSON.stringify([seen?.url, seen?.asksFor, seen?.texts.join().replace(/\d/g, "")]);
      if (!seen || now !== last || this.#isWaiting()) [last, since] = [now, performance.now()];
      const wanted = seen && isAwaited(seen) ? POLL_MS * 2 : seen?.texts.length ? quietMs : BLANK_MS;
      if (seen && (performance.now() - since >= wanted || performance.now() > deadline)) return seen;
      await sleep(POLL_MS);
    }
  }

  #isWaiting(): boolean {
    return this.exchanges.some(
      ({ isOpen, startedAt, request: { type, method } }) =>
        isOpen &&
        /^(document|script|fetch|xhr)$/.test(type) &&
        (method !== "GET" || performance.now() - startedAt < LONGEST_READ_MS),
    );
  }

  /** A frame of another origin may be anybody's. */
  async #read(): Promise<Seen> {
    const { page } = this;
    const readFrame = async (frame: Frame): Promise<Seen> => {
      const handle = await frame.evaluateHandle<Reading>(READ);
      return { ...(await handle.evaluate(({ facts }) => facts)), handle, url: page.url() };
    };
    const own = page.frames().filter((frame) => frame.parentFrame() && originOf(frame.url()) === originOf(page.url()));
    const top = await readFrame(page.mainFrame());
    const inner = top.asksFor === "password" ? [] : await Promise.all(own.map(readFrame));
    return inner.find(({ asksFor }) => asksFor === "password") ?? top;
  }
}
