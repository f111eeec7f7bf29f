import { browserOf, listModes } from "../../config/modes.js";
import { findOtherBrowser } from "../../engine/browser/find-browser.js";
import { allows, type ScanFilters } from "../../report/filters.js";
import type { Project } from "./prepare.js";

/** So that a missing one ends the scan at its start, and not at the first cell that needs it. */
export function assertBrowsers({ config, browsing }: Project, filters: ScanFilters): void {
  const chosen = browsing.connect ? [] : listModes(config).filter(({ id }) => allows(filters.modes, id));
  for (const name of new Set(chosen.map(browserOf))) if (name !== "chromium") findOtherBrowser(name);
}
