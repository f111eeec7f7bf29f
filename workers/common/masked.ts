/** Stays on an element once it has been masked, so that no report quotes it. */
export const MASKED_ATTRIBUTE = "data-statecraft-mask";
export const MASKED = `[${MASKED_ATTRIBUTE}]`;
