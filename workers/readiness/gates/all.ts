export { changeInView } from "./change-in-view.js";
export { endsAt, stillEndsAt } from "./ends-at.js";
export { fonts } from "./fonts.js";
export { load } from "./load.js";
export { mocksUsed } from "./mocks-used.js";
export { readySelector } from "./ready-selector.js";
export { settled } from "./settled.js";
export { streamedPart } from "./streamed-part.js";
export { wholePage } from "./whole-page.js";
