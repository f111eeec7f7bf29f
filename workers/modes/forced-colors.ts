import type { BuiltInMode } from "./mode.js";

/** The check `vanishes` does the looking. */
export const forcedColors: BuiltInMode<"forced-colors"> = {
  id: "forced-colors",
  context: { forcedColors: "active" },
  checksOff: ["theme-ignored", "stray-panel"],
};
