const BUSY_TEXT = /^\W*(loading|please wait|fetching)\b.{0,30}$|\b(retrying|reconnecting)\b/i;

export function isBusyText(line: string): boolean {
  return BUSY_TEXT.test(line.slice(0, 200));
}

export const BUSY_MARKS = [
  '[aria-busy="true"]',
  '[role="progressbar"]:not([aria-valuenow], [class*="toast" i])',
  "progress:not([value])",
  '[class*="spinner" i]',
  '[class*="skeleton" i]',
  '[class~="loader"]',
  '[class~="animate-spin"]',
].join();
