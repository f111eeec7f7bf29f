// Presses rows and menu items to learn where they lead. No write, no document and no unknown read leaves the page.
import type { Clickable } from "../../src/protocol/clickables.js";
import type { ClickThrough } from "../../src/protocol/explore.js";
import type { Link } from "../../src/protocol/probe.js";
import { isIdSegment } from "../../src/shared/id-segments.js";
import { isRiskyControl } from "../../src/shared/safety/commands.js";
import { pathOf } from "../../src/shared/urls.js";
import type { World } from "../driver/driver.js";
import { awaitReadiness } from "../readiness/readiness.js";
import type { Session } from "../session/session.js";
import type { RunningJob } from "../thread/running-job.js";
import { NewReads } from "./new-reads.js";

/** A list is left once this many of its items have led nowhere, or to records of one kind. */
const ENOUGH = 2;

interface Arrival {
  url: string;
  isDocument: boolean;
  hasWritten: boolean;
}

/** A row leads to its record, and a navigation's item to a section. Any other needs the app's router to vouch for it. */
function toLink({ kind, text, markup, isButton, isInNavigation, opener }: Clickable, arrival: Arrival): Link {
  const { url, isDocument, hasWritten } = arrival;
  const isRouted = !isDocument && !hasWritten;
  const isLikeLink = kind !== "menu" || (!hasWritten && opener === undefined && (isInNavigation || !isButton));
  const row = kind === "menu" ? undefined : { title: text, isTitle: true, isInTable: kind === "row", urls: [] };
  return {
    url,
    text,
    label: text,
    markup,
    row,
    isRouted,
    hasWritten,
    isAction: !isRouted && !isLikeLink,
    isInMenu: kind === "menu",
    isInNavigation,
  };
}

function templateOf(url: string | undefined): string {
  return url === undefined ? "" : pathOf(url).replace(/[^/?&=#]+/g, (part) => (isIdSegment(part) ? "*" : part));
}

export class Clicker {
  readonly found: ClickThrough;
  readonly #session: Session;
  readonly #run: RunningJob;
  readonly #reads: NewReads;
  /** By list: where its items have led. */
  readonly #templates = new Map<string, string[]>();
  readonly #known: Set<string>;

  constructor(session: Session, run: RunningJob, clickables: Clickable[]) {
    [this.#session, this.#run] = [session, run];
    this.found = { links: [], rest: [...clickables], presses: 0, isOutOfTime: false };
    this.#known = new Set(clickables.map(({ key }) => key));
    this.#reads = new NewReads(session.network, run.task.visit);
    session.network.beginActing({ hasLoaded: true });
  }

  async pressAll(maxPresses: number, stopAt: number): Promise<void> {
    const { found } = this;
    const { driver } = this.#session;
    // In a world of its own, since an app may have a `navigation` too.
    const world = await driver.createWorld();
    await driver.evaluate("globalThis.homeKey = navigation.currentEntry.key", world);
    for (const { key } of await this.#list()) this.#known.add(key);
    for (let next; (next = found.rest[0]) && found.presses < maxPresses;) {
      if ((found.isOutOfTime = found.presses > 0 && performance.now() > stopAt)) return;
      const target = await this.#reach(next, world);
      // An earlier press may be to blame, so the next visit starts with this one.
      if (!target && found.presses > 0) return;
      found.rest.shift();
      found.presses++;
      if (target && !isRiskyControl(target)) await this.#try({ ...next, text: target.text });
    }
  }

  async #try(target: Clickable): Promise<void> {
    const { found } = this;
    const arrival = await this.#press(target.key);
    if (arrival) found.links.push(toLink(target, arrival));
    if (target.kind === "menu") return arrival || target.opener ? undefined : this.#addSubmenu(target);
    const template = templateOf(arrival?.url);
    const templates = [...(this.#templates.get(target.list) ?? []), template];
    this.#templates.set(target.list, templates);
    if (templates.length >= ENOUGH && templates.every((other) => other === template))
      found.rest = found.rest.filter(({ list }) => list !== target.list);
  }

  async #addSubmenu({ key: opener }: Clickable): Promise<void> {
    const items = (await this.#list()).filter(({ key, kind }) => kind === "menu" && !this.#known.has(key));
    for (const { key } of items) this.#known.add(key);
    this.found.rest.unshift(...items.map((item) => ({ ...item, list: opener, opener })));
  }

  /** A menu is on the next page too, which saves the way back. */
  async #reach({ key, kind, opener }: Clickable, world: World): Promise<Clickable | undefined> {
    const find = async (wanted = key): Promise<Clickable | undefined> =>
      (await this.#list()).find((clickable) => clickable.key === wanted);
    const inSight = kind === "menu" && (await find());
    if (inSight) return inSight;
    const wentBack = await this.#session.driver.evaluate<boolean>(
      "navigation.currentEntry.key !== homeKey && navigation.traverseTo(homeKey).committed.then(() => true, () => false)",
      world,
    );
    if (wentBack) await this.#settle();
    if (opener && !(await find()) && (await find(opener))) await this.#press(opener);
    return find();
  }

  async #press(key: string): Promise<Arrival | undefined> {
    const { page, network, runtime, frame } = this.#session;
    const [from, blocked] = [pathOf(page.url()), network.blocked];
    // The first address, since the page there may move on for want of what is blocked.
    let routedTo: string | undefined;
    const note = (): void => void (routedTo ??= pathOf(page.url()) === from ? undefined : page.url());
    page.on("framenavigated", note);
    this.#reads.begin({ kind: "guess" });
    frame.followStep();
    await runtime.call("pressClickable", key);
    await this.#settle();
    page.off("framenavigated", note);
    const { document, isHolding } = this.#reads;
    const url = document ?? routedTo;
    const hasWritten = network.blocked !== blocked;
    this.#reads.end(undefined);
    if (isHolding) await this.#settle();
    return url === undefined ? undefined : { url, isDocument: document !== undefined, hasWritten };
  }

  #list(): Promise<Clickable[]> {
    return this.#session.runtime.call("listClickables");
  }

  #settle(): Promise<void> {
    return awaitReadiness(this.#session, this.#run, { isDriven: false, stepsTaken: 1, isLast: false });
  }
}
