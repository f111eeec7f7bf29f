// Storing a decision can take seconds, and a reviewer is quicker. So each shows at once, and they are stored in order.
import type { Decision, Marks } from "../../../../src/report/review-state.js";
import type { Keeper } from "./keepers.js";

export class DecisionQueue {
  /** Why the last decision that failed did. */
  refusal = "";
  readonly #keep: Keeper;
  readonly #onChange: () => void;
  readonly #waiting: Pick<Decision, "action" | "ids">[] = [];
  #kept: Marks = { marks: {}, notes: {}, settled: [], canUndo: false };
  #last = Promise.resolve(true);

  constructor(keep: Keeper, onChange: () => void) {
    [this.#keep, this.#onChange] = [keep, onChange];
  }

  get isBusy(): boolean {
    return this.#waiting.length > 0;
  }

  /** As they will be once all is stored. */
  get marks(): Marks {
    const marks = { ...this.#kept.marks };
    for (const { action, ids } of this.#waiting)
      for (const id of ids)
        if (action === "undo") delete marks[id];
        else marks[id] = action;
    return { ...this.#kept, marks, canUndo: this.#kept.canUndo || this.isBusy };
  }

  take(kept: Marks | undefined): void {
    this.#kept = kept ?? this.#kept;
    this.#onChange();
  }

  /** Gives whether it was stored. */
  add(action: Decision["action"], ids: string[]): Promise<boolean> {
    if (!this.isBusy) this.refusal = "";
    this.#waiting.push({ action, ids });
    this.#onChange();
    const store = async (): Promise<boolean> => {
      const kept = await this.#keep(action, ids).catch((error: Error) => void (this.refusal = error.message));
      this.#waiting.shift();
      this.take(kept);
      return kept !== undefined;
    };
    return (this.#last = this.#last.then(store));
  }

  async idle(): Promise<void> {
    while (this.isBusy) await this.#last;
  }
}
