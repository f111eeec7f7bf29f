import type { BuiltInMode } from "./mode.js";

export const firefox: BuiltInMode<"firefox"> = { id: "firefox", browser: "firefox" };
