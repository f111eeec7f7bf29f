import type { BuiltInMode } from "./mode.js";

export const webkit: BuiltInMode<"webkit"> = { id: "webkit", browser: "webkit" };
