import type { Fingerprint } from "../../src/report/records.js";
import type { CellComparer, Check, ComparedCell, EarlierCells } from "./check.js";

function hasSameTone(a: Fingerprint, b: Fingerprint): boolean {
  // One block that does go dark may hold most of the text, and so the ground counts too.
  return (
    a.picture === b.picture ||
    (["lightTone", "lightGround"] as const).some((key) => a[key] !== undefined && a[key] === b[key])
  );
}

class ThemeComparer implements CellComparer {
  #hasSeenDifference = false;
  #hasSeenLikeness = false;
  #hint: string | undefined;

  compare(cell: ComparedCell, { otherThemes }: EarlierCells): string | undefined {
    const opposite = otherThemes.find((other) => other.isDark !== cell.isDark);
    if (!opposite) return undefined;
    if (!hasSameTone(opposite.fingerprint, cell.fingerprint)) {
      this.#hasSeenDifference = true;
      return undefined;
    }
    this.#hasSeenLikeness = true;
    this.#hint ??= cell.fingerprint.themeHint;
    return `The theme "${cell.theme}" looks like "${opposite.theme}".`;
  }

  /** If no dark cell at all differed from its light one, the theme is set up wrongly. */
  advice(): string | undefined {
    if (this.#hasSeenDifference || !this.#hasSeenLikeness) return undefined;
    const fix = this.#hint
      ? `The page read what looks like a theme setting: try themes: ["light", { id: "dark", ${this.#hint} }].`
      : 'Give the dark theme the class, attribute, localStorage key, cookie or Storybook global that the app reads, or set themes: ["light"].';
    return `Dark looks like light in the whole app. ${fix}`;
  }
}

export const themeIgnored: Check<"theme-ignored"> = {
  id: "theme-ignored",
  firesWhen:
    "A dark theme looks like a light one. If that holds everywhere, one warning suggests the setting that the page read.",
  defaultLevel: "warn",
  isForWholePages: true,
  rank: 140,
  gravity: "minor",
  acrossCells: () => new ThemeComparer(),
};
