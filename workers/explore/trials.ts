// Presses one control after another in a page, and brings the page back in between.
import type { UserStep } from "../../src/config/schema/steps.js";
import type { Control } from "../../src/protocol/control.js";
import type { Change, Outcome, Trial } from "../../src/protocol/explore.js";
import { firstLineOf } from "../../src/shared/errors.js";
import { isSamePlace, withoutQuery } from "../../src/shared/urls.js";
import type { Aim, ExploreApi } from "../browser/explore/explore.js";
import type { World } from "../driver/driver.js";
import { awaitReadiness } from "../readiness/readiness.js";
import type { Session } from "../session/session.js";
import { performStep } from "../steps/perform.js";
import type { RunningJob } from "../thread/running-job.js";
import { openExplorer } from "./list-controls.js";
import { NewReads } from "./new-reads.js";
import { selectorFor } from "./selectors.js";

/** A control that was just seen needs no waiting for. */
const STEP_TIMEOUT_MS = 1500;

/** A menu may also note that it was seen. What a page makes of a blocked write is not a state that its users see. */
function opensAllTheSame({ kind }: Control, change: Change | undefined): boolean {
  if (!change || kind === "submit" || change.texts.some((text) => /error|fail|wrong|could not|unable/i.test(text)))
    return false;
  return kind === "opener" || ["dialog", "menu", "tab"].includes(change.kind);
}

export class Trials {
  readonly #session: Session;
  readonly #run: RunningJob;
  readonly #world: World;
  readonly #homeURL: string;
  readonly #reads: NewReads;
  /** What the last control asked for in vain. */
  #dropped: string | undefined;

  private constructor(session: Session, run: RunningJob, world: World) {
    [this.#session, this.#run, this.#world, this.#homeURL] = [session, run, world, session.page.url()];
    this.#reads = new NewReads(session.network, run.task.visit);
  }

  /** Takes the page as it is now for its home. */
  static async begin(session: Session, run: RunningJob): Promise<Trials> {
    return new Trials(session, run, await openExplorer(session));
  }

  ask<K extends keyof ExploreApi>(method: K, ...args: Parameters<ExploreApi[K]>): Promise<ReturnType<ExploreApi[K]>> {
    return this.#session.driver.evaluate(`explorer.${method}(...${JSON.stringify(args)})`, this.#world);
  }

  async attempt(trial: Trial): Promise<Outcome> {
    try {
      return await this.#attempt(trial);
    } catch (error) {
      return { steps: trial.before, controls: [], links: [], problem: firstLineOf(error) };
    }
  }

  /** Gives whether that worked. */
  async goHome(): Promise<boolean> {
    const { page } = this.#session;
    const clickWayHome = async (): Promise<void> => {
      const point = await this.ask("findWayHome");
      await (point ? page.mouse.click(point.x, point.y) : page.keyboard.press("Escape"));
    };
    const ways = [() => page.keyboard.press("Escape"), clickWayHome, clickWayHome];
    if (!isSamePlace(page.url(), this.#homeURL)) {
      // The app's router has moved on within the document, and may as well move back.
      await this.#session.driver.evaluate("history.length > 2 && history.back()", this.#world);
      await this.#settle();
    }
    if (!isSamePlace(page.url(), this.#homeURL)) return false;
    for (const way of ways) {
      if (await this.ask("isHome")) return true;
      await way();
      await page.mouse.move(-1, -1);
      await this.#settle();
    }
    return this.ask("isHome");
  }

  async #attempt({ before, control }: Trial): Promise<Outcome> {
    const { page, network } = this.#session;
    // These have each been tried by themselves.
    this.#reads.trust();
    for (const step of before) {
      await this.ask("markStep");
      await this.#take(step);
    }
    const aim = await this.ask("aimAt", control.key);
    if (!aim) throw new Error("It was not there on another visit.");
    const [blocked, startedAt] = [network.blocked, performance.now()];
    const steps = [...before, ...(await this.#pressAndWatch(aim, control))];
    const { document, images } = this.#reads;
    const outcome = { steps, controls: [], links: await this.ask("listNewLinks") };
    const leadsTo = document ?? (isSamePlace(page.url(), this.#homeURL) ? undefined : page.url());
    const change = document ? undefined : await this.ask("readChange");
    const named = network.log.exchanges.find(
      (each) =>
        each.startedAt > startedAt &&
        each.request.method === "GET" &&
        each.answeredBy === "guard" &&
        each.access === "unknown",
    );
    const command =
      named?.request.url ?? (leadsTo ? undefined : this.#dropped) ?? (await this.ask("findUnshown", images));
    if (command) {
      const problem = `It asks for ${withoutQuery(command)} , which may change data and was blocked. If it only reads, add it to data.include.`;
      return { ...outcome, problem };
    }
    if (network.blocked !== blocked && !opensAllTheSame(control, change))
      return {
        ...outcome,
        problem: `It writes, which was blocked: ${network.lastBlocked} . If that only reads, add it to data.include.`,
      };
    if (control.kind === "submit" && leadsTo) return outcome;
    return {
      ...outcome,
      leadsTo,
      change,
      controls: change && change.kind !== "invalid" ? await this.ask("listControls") : [],
    };
  }

  async #pressAndWatch(aim: Aim, control: Control): Promise<UserStep[]> {
    const reads = this.#reads;
    reads.begin(control);
    let change: Change | undefined;
    try {
      const steps = await this.#press(aim);
      change = reads.isHolding ? await this.ask("readChange") : undefined;
      return steps;
    } finally {
      const { isHolding } = reads;
      this.#dropped = reads.end(change)?.url;
      if (isHolding) await this.#settle();
    }
  }

  /** A form is emptied first. Where its button is disabled then, leaving a field shows what is missing. */
  async #press({ fields, takesEnter, ...target }: Aim): Promise<UserStep[]> {
    const { page } = this.#session;
    const steps: UserStep[] = [];
    const take = async (step: UserStep): Promise<void> => {
      await this.#take(step);
      steps.push(step);
    };
    const selector = await selectorFor(page, target);
    const named = await Promise.all(
      fields.map(async (field, index) => (field.isFilled || index === 0 ? selectorFor(page, field) : "")),
    );
    for (const [index, { isFilled }] of fields.entries()) if (isFilled) await take({ fill: named[index], value: "" });
    const isDisabled =
      fields.length > 0 && (await page.locator(target.css).first().isDisabled({ timeout: STEP_TIMEOUT_MS }));
    await take(
      takesEnter
        ? { press: selector, value: "Enter" }
        : isDisabled
          ? { press: named[0], value: "Tab" }
          : { click: selector },
    );
    return steps;
  }

  async #take(step: UserStep): Promise<void> {
    await performStep(this.#session, this.#run, step, STEP_TIMEOUT_MS);
    await this.#settle();
  }

  #settle(): Promise<void> {
    return awaitReadiness(this.#session, this.#run, { isDriven: false, stepsTaken: 1, isLast: false });
  }
}
