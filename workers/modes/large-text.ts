import type { BuiltInMode } from "./mode.js";

/** As with the user's own setting, `rem` and `em` grow, also in media queries, and `px` does not. */
export const largeText: BuiltInMode<"large-text"> = {
  id: "large-text",
  fontScale: 2,
  // What tells two states apart may now lie below the picture.
  checksOff: ["same-as-sibling"],
};
