const BUSY_TEXT = /^\W*(loading|please wait|fetching)\b.{0,30}$|\b(retrying|reconnecting)\b/i;

export function isBusyText(line: string): boolean {
  return BUSY_TEXT.test(line.slice(0, 200));
}
