// Visits a cell again with its failed requests answered or held. What only the failed page says is its message.
import { trailsOff } from "../../../shared/busy-text.js";
import { describeMock, isFailure, type CellMock } from "../../../config/schema/mocks.js";
import type { Cell, Observation } from "../../../protocol/cell.js";
import type { OutageScene } from "../../../protocol/outage.js";
import type { Screen } from "../../../shared/screen.js";
import { originOf } from "../../../shared/urls.js";
import { answeredInstead } from "./instead.js";
import type { RunProbe } from "../outage/experiments.js";
import { isSentence, quotesAnswer, saidBeyond, saysEmpty } from "./told.js";

/** The message, or else what to report. Neither, if no experiment came off. */
export interface Silence {
  told: string[];
  finding?: Observation;
}

const quote = (text: string): string => `"${Array.from(text).slice(0, 50).join("")}"`;

export class SilenceExperiments {
  readonly #cell: Cell;
  readonly #runProbe: RunProbe;
  readonly #failing: CellMock[];

  constructor(cell: Cell, runProbe: RunProbe) {
    [this.#cell, this.#runProbe] = [cell, runProbe];
    this.#failing = cell.mocks.filter((mock) => mock.proof !== "none" && isFailure(mock));
  }

  async judge(suspicion: Observation, scene: OutageScene): Promise<Silence> {
    const real = this.#cell.realScreens[this.#cell.viewportId];
    const all = saidBeyond(
      scene.texts.map(({ text }) => text),
      real,
    );
    if (
      quotesAnswer(
        all,
        this.#failing.flatMap(({ body }) => body ?? []),
      )
    )
      return { told: all };
    const silent = (why: string): Silence => ({
      told: [],
      finding: { ...suspicion, message: `${suspicion.message} ${why}` },
    });
    if (all.length === 0) return silent("Nothing on it says so.");

    const empty = this.#canBeAnswered(scene) ? await this.#emptied() : undefined;
    const left = saidBeyond(all, empty ?? (await this.#beforeLastStep()));
    if (empty && left.some((text) => isSentence(text) && !saysEmpty(text))) return { told: left };
    const held = await this.#held();
    const told = saidBeyond(left, held);
    if (!told.every(saysEmpty)) return { told };
    const loading = empty && left.find(trailsOff);
    if (loading && this.#cell.checks["stuck-loading"] !== "off") {
      const message = `The page still says ${quote(loading)}, though nothing is pending.`;
      return { told: [], finding: { check: "stuck-loading", message } };
    }
    const [asEmpty] = empty && held && told.length === 0 ? saidBeyond(all, held) : told;
    return silent(asEmpty ? `It says ${quote(asEmpty)}, as if there were no data.` : "Nothing on it says so.");
  }

  /** A mock may be there to keep a request from its server. Only a read goes, to the app or where the scan sends it anyway. */
  #canBeAnswered({ forced }: OutageScene): boolean {
    const { derive, siblings, mocks, url } = this.#cell;
    const declared = [...(siblings?.answers ?? []), ...mocks.filter((mock) => mock.proof === "none" && !mock.live)];
    const isDeclared = (failed: CellMock): boolean =>
      declared.some((mock) => describeMock(mock) === describeMock(failed));
    return (
      derive !== undefined ||
      this.#failing.every(isDeclared) ||
      forced.every(({ origin, isRead }) => isRead && (origin === originOf(url) || siblings?.asksServer))
    );
  }

  /** The real answers with their lists emptied, or those that another state of the route declares. */
  async #emptied(): Promise<Screen | undefined> {
    const mocks = this.#instead({ live: { change: "empty" } }, this.#cell.siblings?.answers);
    const { output, diagnostics } = await this.#runProbe(
      { ...this.#cell, mocks, ready: undefined },
      this.#key("empty"),
    );
    // An answer that failed after all gets the very message that is looked for.
    return output && !output.hookProblem && output.hasLiveAnswers && diagnostics.pageErrors.length === 0
      ? output.screen
      : undefined;
  }

  async #held(): Promise<Screen | undefined> {
    const visit = { ...this.#cell, mocks: this.#instead({ pending: true }), ready: undefined };
    return (await this.#runProbe(visit, this.#key("held"))).output?.screen;
  }

  /** A write cannot be answered, so its page is compared with how it stood before. */
  async #beforeLastStep(): Promise<Screen | undefined> {
    const { steps } = this.#cell;
    if (steps.length === 0) return undefined;
    const visit = {
      ...this.#cell,
      mocks: this.#instead({ pending: true }),
      steps: steps.slice(0, -1),
      ready: undefined,
      endsAt: undefined,
    };
    return (await this.#runProbe(visit, this.#key("before"))).output?.screen;
  }

  #instead(answer: Partial<CellMock>, more: CellMock[] = []): CellMock[] {
    return [...answeredInstead(this.#cell.mocks, this.#failing, answer), ...more];
  }

  #key(experiment: string): unknown {
    const { routeId, stateId, viewportId } = this.#cell;
    return [routeId, stateId, viewportId, experiment];
  }
}
