import * as all from "./all.js";
import type { BuiltInMode } from "./mode.js";

export type BuiltInModeId = (typeof all)[keyof typeof all]["id"];

const MODES: BuiltInMode<BuiltInModeId>[] = Object.values(all);

export const BUILT_IN_MODE_IDS: BuiltInModeId[] = MODES.map(({ id }) => id);

export function builtInMode(id: string | undefined): BuiltInMode | undefined {
  return MODES.find((mode) => mode.id === id);
}
