export { firefox } from "./firefox.js";
export { forcedColors } from "./forced-colors.js";
export { largeText } from "./large-text.js";
export { longText } from "./long-text.js";
export { rtl } from "./rtl.js";
export { webkit } from "./webkit.js";
