// Visits a cell again with its failed requests held or answered, to tell an outage from a lost advert.
import type { DerivedMock } from "../../../config/schema/mocks.js";
import type { Cell, Observation } from "../../../protocol/cell.js";
import type { JobResult } from "../../../protocol/jobs.js";
import { ANY_DATA, type OutageScene } from "../../../protocol/outage.js";
import type { Visit } from "../../../protocol/visit.js";
import type { Screen } from "../../../shared/screen.js";
import { originOf } from "../../../shared/urls.js";
import { planMock } from "../../input/resolve-state.js";
import { Outage, type Answered } from "./visible.js";

/** With more failed requests than this, they are not told apart. */
const MAX_SUSPECTS = 4;

/** `key` is the same for visits that give the same result. */
export type RunProbe = (visit: Visit, key: unknown) => Promise<JobResult<"probe">>;

type Treatment = [Observation[], Partial<DerivedMock>];

/** A query may hold the time, and a batch has another path with other calls in it. */
function toMocks([observations, answer]: Treatment): DerivedMock[] {
  const calls = observations.flatMap(({ failedCalls = [] }) => failedCalls);
  return calls.map(({ method, url, operation }) =>
    operation
      ? { operation, ...answer }
      : { method, url: url.replace(/(?<==)(\d{9,}|0\.\d+|[\w%:.-]{20,})(?=&|$)/g, "*"), ...answer },
  );
}

export class OutageExperiments {
  readonly #cell: Cell;
  readonly #runProbe: RunProbe;
  readonly #outage: Outage;

  constructor(cell: Cell, runProbe: RunProbe) {
    [this.#cell, this.#runProbe, this.#outage] = [cell, runProbe, new Outage(cell.fullPage)];
  }

  /** Gives those of the failed requests that spoil the picture. Where that cannot be found out, all do. */
  async findVisible(failed: Observation[], scene: OutageScene): Promise<Observation[]> {
    if (!(await this.#isVisible(failed, [], scene))) return [];
    if (failed.length === 1 || failed.length > MAX_SUSPECTS) return failed;
    const visible: Observation[] = [];
    for (const one of failed)
      if (
        await this.#isVisible(
          [one],
          failed.filter((other) => other !== one),
          scene,
        )
      )
        visible.push(one);
    return visible.length > 0 ? visible : failed;
  }

  /** Whether all that the page has to say is what it says in an outage, and neither while it waits nor once it is answered. */
  async isLikeOutage(doubtful: Observation[], scene: OutageScene): Promise<boolean> {
    if (!this.#outage.isMessageOnly(scene)) return false;
    const pending = await this.#look([doubtful, { pending: true }]);
    const told = pending ? this.#outage.toldInContent(scene, pending) : [];
    if (told.length === 0) return false;
    const isSaidBy = (other: Screen | undefined): boolean =>
      other !== undefined && this.#outage.toldInContent(scene, other).every((text) => !told.includes(text));
    return (
      isSaidBy(await this.#look([doubtful, { status: 503 }])) &&
      !isSaidBy(await this.#look([doubtful, { json: ANY_DATA }]))
    );
  }

  async #isVisible(suspects: Observation[], others: Observation[], scene: OutageScene): Promise<boolean> {
    const calls = suspects.flatMap(({ failedCalls = [] }) => failedCalls);
    const failing = { status: 503 };
    const pending = await this.#look([[...suspects, ...others], { pending: true }]);
    // Two requests may lead to the same message, so the others must not fail meanwhile.
    const alone = others.length > 0 ? await this.#look([suspects, failing], [others, { pending: true }]) : scene;
    if (!pending || !alone || calls.some(({ isOnServer }) => isOnServer)) return true;
    const told = this.#outage.told(alone, pending);
    const isOwn =
      !scene.hasData || calls.some(({ url, operation }) => operation ?? originOf(url) === originOf(this.#cell.url));
    if (told.length === 0 && !scene.isBusy && !isOwn) return false;
    const answered = await this.#look([suspects, { json: ANY_DATA }], [others, failing]);
    if (told.length > 0 && !this.#outage.isOnlyLate(told, answered)) return true;
    if (!answered) return true;
    const isOperation = calls.some(({ operation }) => operation);
    return this.#outage.isWaiting(scene, answered) || (isOwn && this.#outage.isHollow(scene, answered, isOperation));
  }

  async #look(...treatments: Treatment[]): Promise<Answered | undefined> {
    const { routeId, stateId, viewportId } = this.#cell;
    const mocks = treatments.flatMap(toMocks).map((mock) => planMock(mock, "none", ""));
    const visit = { ...this.#cell, mocks: [...mocks, ...this.#cell.mocks], ready: undefined };
    const { output, diagnostics } = await this.#runProbe(visit, [routeId, stateId, viewportId, mocks]);
    const realTexts = output?.calls.flatMap(({ shownIn }) => shownIn) ?? [];
    return output && { ...output.screen, realTexts, hasThrown: diagnostics.pageErrors.length > 0 };
  }
}
