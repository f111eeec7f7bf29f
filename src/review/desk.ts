// A reviewer's decisions. Each is carried out at once, and can be taken back.
import { createHash } from "node:crypto";
import { approve } from "../baselines/approve.js";
import { findDestination, type Destination } from "../baselines/destination.js";
import { Journal } from "../baselines/journal.js";
import { listLeftOut } from "../baselines/left-out.js";
import { findSettled } from "../baselines/settled.js";
import { isNewPicture, NEW_PICTURES } from "../report/approval.js";
import { cellName } from "../report/cell-id.js";
import type { StoredScan } from "../report/records.js";
import type { Decision, Mark, Marks } from "../report/review-state.js";
import { StatecraftError } from "../shared/errors.js";
import { plural } from "../shared/plural.js";

interface Step {
  mark: Mark;
  ids: string[];
  pictures: string;
  journal: Journal;
  /** For all that was accepted so far and not stored whole. */
  notes: Marks["notes"];
}

/** Stays the same while a new scan has the same pictures. */
export function nameOfPictures({ cells, report }: StoredScan): string {
  const hash = createHash("sha256");
  for (const { execution, traits } of cells) {
    const picture =
      traits.fingerprint?.picture ?? traits.digests?.picture ?? (execution.screenshotPath && report.generatedAt);
    hash.update(`${cellName(execution)} ${picture}\n`);
  }
  return hash.digest("hex").slice(0, 20);
}

function hasCause({ report }: StoredScan, id: string): boolean {
  return id === NEW_PICTURES || (report.causes ?? []).some((cause) => cause.id === id);
}

/** Those whose pictures it is about. */
function cellsOf({ report, records, cells }: StoredScan, id: string): Set<string> {
  if (id === NEW_PICTURES)
    return new Set(cells.filter((cell) => isNewPicture(cell, records)).map(({ execution }) => cellName(execution)));
  const cause = report.causes?.find((each) => each.id === id);
  return new Set(cause?.symptoms.some(({ label }) => /^(VISUAL_CHANGE|NOT_COMPARED)$/.test(label)) ? cause.cells : []);
}

export class Desk {
  readonly #destination: Destination;
  readonly #steps: Step[] = [];
  #pictures = "";
  #settled: string[] = [];

  constructor(destination: Destination) {
    this.#destination = destination;
  }

  /** Call it for each new scan. */
  take(scan: StoredScan): void {
    this.#pictures = nameOfPictures(scan);
    this.#settled = [...findSettled(scan, findDestination(scan, this.#destination).configFolder)];
  }

  get marks(): Marks {
    const current = this.#steps.filter(({ mark, pictures }) => mark === "rejected" || pictures === this.#pictures);
    const marks = Object.fromEntries(current.flatMap(({ mark, ids }) => ids.map((id) => [id, mark])));
    const settled = this.#settled.filter((id) => marks[id] !== "accepted");
    return {
      marks: { ...marks, ...Object.fromEntries(settled.map((id) => [id, "accepted"])) },
      notes: this.#notes,
      settled,
      canUndo: this.#steps.length > 0,
    };
  }

  get #notes(): Marks["notes"] {
    return (
      this.#steps.findLast(({ mark, pictures }) => mark === "accepted" && pictures === this.#pictures)?.notes ?? {}
    );
  }

  async decide(scan: StoredScan, { action, ids, pictures }: Decision): Promise<void> {
    if (action === "undo") return this.#undo(scan, ids);
    if (pictures !== nameOfPictures(scan) || !ids.every((id) => hasCause(scan, id)))
      throw new StatecraftError(
        "USAGE",
        "There is a newer scan, so nothing was stored.",
        "Look at it, and decide again.",
      );
    const { marks } = this.marks;
    await this.#do(
      scan,
      action,
      ids.filter((id) => !Object.hasOwn(marks, id)),
    );
  }

  async #do(scan: StoredScan, mark: Mark, ids: string[]): Promise<void> {
    if (ids.length === 0) return;
    const step: Step = { mark, ids, pictures: this.#pictures, journal: new Journal(), notes: {} };
    if (mark === "accepted") {
      // What was held back may only have waited for this.
      const causes = [...ids, ...Object.keys(this.#notes).filter((id) => hasCause(scan, id))];
      const wishes = { filters: {}, causes, onlyFindings: false, prune: false };
      const leftOut = listLeftOut(await approve(scan, { ...this.#destination, ...wishes, journal: step.journal }));
      for (const id of causes) {
        const cells = cellsOf(scan, id);
        const held = leftOut.filter(({ cell }) => cells.has(cell));
        const more = held.length > 1 ? `, and ${plural(held.length - 1, "more cell")}` : "";
        if (held[0]) step.notes[id] = `Not stored for ${held[0].cell}${more}: ${held[0].reason}.`;
      }
    }
    this.#steps.push(step);
  }

  /** Later steps may have changed the same files, so they are taken back first, and then done again. */
  async #undo(scan: StoredScan, ids: string[]): Promise<void> {
    const from =
      ids.length > 0 ? this.#steps.findLastIndex((step) => step.ids.includes(ids[0] ?? "")) : this.#steps.length - 1;
    const step = this.#steps[from];
    if (!step) return;
    const remaining = ids.length > 0 ? step.ids.filter((id) => id !== ids[0]) : [];
    const rest = remaining.length > 0 ? [{ ...step, ids: remaining }] : [];
    if (step.mark === "rejected") return void this.#steps.splice(from, 1, ...rest);
    const again = [...rest, ...this.#steps.slice(from + 1)];
    const canRedo = ({ mark, ids: own, pictures }: Step): boolean =>
      mark === "rejected" || own.every((id) => pictures === this.#pictures && hasCause(scan, id));
    if (!again.every(canRedo))
      throw new StatecraftError("USAGE", "Later steps were made on an earlier scan.", "Undo the last step first.");
    while (this.#steps.length > from) {
      await this.#steps.at(-1)?.journal.undo();
      this.#steps.pop();
    }
    this.take(scan);
    for (const { mark, ids: own } of again) await this.#do(scan, mark, own);
  }
}
