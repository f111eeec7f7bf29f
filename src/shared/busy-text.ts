/** A last resort, for a loading text that has no other sign. It can only make a page wait, or raise a finding. */
const LOADING_WORDS =
  "loading|fetching|please wait|wird geladen|lädt|laden|chargement|cargando|carregando|caricamento|загрузка|読み込み中|加载中|로딩 중";
const BUSY_TEXT = new RegExp(`^\\P{L}*(${LOADING_WORDS})(?!\\p{L}).{0,30}$|\\b(retrying|reconnecting)\\b`, "iu");
const STUCK_TEXT = new RegExp(`^\\P{L}*((${LOADING_WORDS}|saving)[\\p{L} ,]{0,30}(…|\\.{2,3})|loading)$`, "iu");

const MAX_WORDS = 4;

/** A few words that end in dots, as a loading text does in any language. */
export function trailsOff(line: string): boolean {
  return /^[^.!?…。]{2,40}(…|⋯|[.．。・]{3})$/u.test(line.trim()) && line.trim().split(/\s+/).length <= MAX_WORDS;
}

export function isBusyText(line: string): boolean {
  const start = line.slice(0, 200);
  // "Laden fehlgeschlagen" starts as a loading text does.
  return (
    BUSY_TEXT.test(start) && (/loading|fetching|wait|retrying|reconnecting/i.test(start) || STUCK_TEXT.test(start))
  );
}

export function saysOnlyLoading(line: string): boolean {
  return STUCK_TEXT.test(line.slice(0, 200));
}

/** Left on a spinner or a skeleton that was known by its motion, when that motion is stopped. */
export const LOOPED_ATTRIBUTE = "data-statecraft-loop";

export const BUSY_MARKS = [
  '[aria-busy="true"]',
  '[role="progressbar"]:not([aria-valuenow], [class*="toast" i])',
  "progress:not([value])",
  `[${LOOPED_ATTRIBUTE}]`,
  // A page that respects reduced motion keeps these still.
  '[class*="spinner" i]',
  '[class*="skeleton" i]',
  '[class~="loader"]',
  '[class~="animate-spin"]',
].join();
