// Findings across cells. The later cell in matrix order carries each, so nothing has to wait.
import { THEME_ADVICE_START, type Observation } from "../../config/schema/checks.js";
import type { CellId } from "../../report/cell-id.js";
import type { Fingerprint, Traits } from "../../report/records.js";

export type Seen = CellId & Pick<Traits, "isDark" | "fingerprint" | "changedNothing">;

function looksSame(a: Fingerprint, b: Fingerprint): boolean {
  return a.picture === b.picture || (a.content !== undefined && a.content === b.content);
}

function hasSameTone(a: Fingerprint, b: Fingerprint): boolean {
  return a.picture === b.picture || (a.lightTone !== undefined && a.lightTone === b.lightTone);
}

export class Siblings {
  #routeId: string | undefined;
  #earlier = new Map<string, (Seen & { fingerprint: Fingerprint })[]>();
  #themePairs = 0;
  #ignoredPairs = 0;
  #themeHint: string | undefined;

  /** Takes cells in matrix order, and gives what each shows next to the ones before it. */
  compare(cell: Seen): Observation[] {
    const { fingerprint, viewportId } = cell;
    if (!fingerprint) return [];
    if (cell.routeId !== this.#routeId) [this.#routeId, this.#earlier] = [cell.routeId, new Map()];
    const states = this.#group(`${viewportId} theme ${cell.theme}`);
    const themes = this.#group(`${viewportId} state ${cell.stateId}`);
    const twin = states.find((other) => looksSame(other.fingerprint, fingerprint));
    const opposite = themes.find((other) => other.isDark !== cell.isDark);
    for (const group of [states, themes]) group.push({ ...cell, fingerprint });

    const found: Observation[] = [];
    if (twin)
      found.push({
        check: "same-as-sibling",
        message: `The state "${cell.stateId}" looks the same as "${twin.stateId}".`,
      });
    if (!twin && cell.changedNothing) {
      found.push({ check: "same-as-sibling", message: `The state "${cell.stateId}" changed nothing on the screen.` });
    }
    if (opposite) this.#themePairs++;
    if (opposite && hasSameTone(opposite.fingerprint, fingerprint)) {
      this.#ignoredPairs++;
      this.#themeHint ??= fingerprint.themeHint;
      found.push({ check: "theme-ignored", message: `The theme "${cell.theme}" looks like "${opposite.theme}".` });
    }
    return found;
  }

  /** One piece of advice, if no dark cell at all differed from its light one. */
  themeAdvice(): string | undefined {
    if (this.#themePairs === 0 || this.#ignoredPairs < this.#themePairs) return undefined;
    const fix = this.#themeHint
      ? `The page read what looks like a theme setting: try themes: ["light", { id: "dark", ${this.#themeHint} }].`
      : 'Give the dark theme the class, attribute, localStorage key or cookie that the app reads, or set themes: ["light"].';
    return `${THEME_ADVICE_START} ${fix}`;
  }

  #group(key: string): (Seen & { fingerprint: Fingerprint })[] {
    const group = this.#earlier.get(key) ?? [];
    this.#earlier.set(key, group);
    return group;
  }
}
