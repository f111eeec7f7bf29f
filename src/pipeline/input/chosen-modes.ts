// With a URL, `--mode` chooses the modes, where with a config it filters them.
import { BUILT_IN_MODE_IDS } from "../../../workers/modes/registry.js";
import type { Mode } from "../../config/schema/modes.js";
import { PLAIN_MODE } from "../../report/cell-id.js";
import { assertKnownIds, type ScanFilters } from "../../report/filters.js";
import type { ScanOptions } from "./options.js";

export function chosenModeIds({ url, filters }: ScanOptions): string[] {
  return url === undefined ? [] : [...new Set(filters?.modes)];
}

export function chooseModes(options: ScanOptions, configured: Mode[] | undefined): Mode[] | undefined {
  const chosen = chosenModeIds(options);
  if (chosen.length === 0) return configured;
  assertKnownIds(
    { modes: chosen },
    { modes: [PLAIN_MODE, ...BUILT_IN_MODE_IDS, ...(configured ?? []).map(({ id }) => id)] },
  );
  return chosen.flatMap((id) => (id === PLAIN_MODE ? [] : (configured?.find((mode) => mode.id === id) ?? { id })));
}

export function filtersOf({ url, filters = {} }: ScanOptions): ScanFilters {
  return url === undefined ? filters : { ...filters, modes: [] };
}
