import { loadDefaultExport } from "../../src/config/load-module.js";
import { parseScenario, type StatecraftScenario } from "../../src/config/schema/scenario.js";
import type { Cell } from "../../src/protocol/cell.js";
import { messageOf } from "../../src/shared/errors.js";

const loaded = new Map<string, StatecraftScenario>();

/** Each thread evaluates a module once. */
export async function loadScenario(reference: Cell["scenario"]): Promise<StatecraftScenario> {
  if (!reference) return {};
  try {
    const scenario = loaded.get(reference.file) ?? parseScenario(await loadDefaultExport(reference.file));
    loaded.set(reference.file, scenario);
    return scenario;
  } catch (cause) {
    throw new Error(`Could not load ${reference.source}: ${messageOf(cause)}`, { cause });
  }
}
