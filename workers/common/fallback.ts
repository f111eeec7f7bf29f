/** On what a page put up as it logged an error. The value is that error. */
export const FALLBACK_ATTRIBUTE = "data-statecraft-caught";
