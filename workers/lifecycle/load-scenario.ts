import { loadDefaultExport } from "../../src/config/load-module.js";
import { parseScenario } from "../../src/config/schema/scenario.js";
import type { StatecraftScenario } from "../../src/config/types/scenario.js";
import type { JobTask } from "../../src/protocol/messages.js";
import { messageOf } from "../../src/shared/errors.js";
import { watchCodeUses } from "../inputs/code-uses.js";
import { expectUserCode } from "../thread/escaped-errors.js";

const loaded = new Map<string, StatecraftScenario>();
let loadedInRun: string | undefined;

/** Each thread evaluates a module once a run. */
export async function loadScenario({ visit, settings }: JobTask): Promise<StatecraftScenario> {
  const reference = visit.scenario;
  if (!reference) return {};
  expectUserCode();
  if (settings.runId !== loadedInRun) loaded.clear();
  loadedInRun = settings.runId;
  try {
    if (!loaded.has(reference.file)) watchCodeUses(reference.file);
    const scenario = loaded.get(reference.file) ?? parseScenario(await loadDefaultExport(reference.file));
    loaded.set(reference.file, scenario);
    return scenario;
  } catch (cause) {
    throw new Error(`Could not load ${reference.source}: ${messageOf(cause)}`, { cause });
  }
}
