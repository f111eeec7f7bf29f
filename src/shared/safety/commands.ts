// Pure: whether a control's name, or the address of a GET, reads as a command.
import { unescape } from "node:querystring";
import { isIdSegment } from "../id-segments.js";
import { hasControlWord, hasNoun, hasRecordWord, hasStrongWord, isUnspaced, wordsOf } from "./match-words.js";

/** Past these lengths a text is a sentence or a title, in which the same words are ordinary. */
const MAX_WORDS = { ofControl: 6, ofIdentifier: 6, ofSlug: 3, ofSlugAfterVerb: 4 };
const MAX_UNSPACED_LETTERS = 12;

const RISKY_MARKUP =
  /(^|[^a-z])(delete|remove|trash|destroy|log-?out|sign-?out|(btn|button)-+(outline-)?(danger|destructive)|(?<!:)bg-destructive)($|[^a-z])/i;
/** A cross or a minus, and no word. */
const BARE_SIGN = /^[x×✕✖✗✘⨯⊗⊖−–[\]()\s-]+$/i;
const ASSET =
  /\.([cm]?[jt]sx?|vue|svelte|astro|mdx?|map|wasm|s?css|sass|less|styl|svg|png|jpe?g|gif|webp|avif|ico|bmp|woff2?|[ot]tf|eot|mp[34]|webm|ogg|wav|pdf|txt|ftl|po|ya?ml|graphql|gql)$/i;
const DATA_FOLDER = /\/(api|_next\/data)\//;
/** As in canDelete and cancel-reasons, which only ask about a command. */
const QUESTION = /^(can|is|has|get|show|include|allow) | (reasons|preview|dialog|modal|url|uri)$/;
/** After a noun, as in purchase-history. */
const REPORT = / (history|status|list|balance|count|summary|policy|items)$/;
/** The value of one of these says what to do. */
export const COMMAND_PARAMETER = /^(action|act|do|op|cmd|command|task|func)$/i;
/** The value of one of these stands for a path. */
const PATH_PARAMETER = /^(r|route|page|mode|_?method|controller)$/i;
const SWITCHED_OFF = /^(0|false|no|off)$/i;

/** Whether a name or its markup forbids a link or a control, whatever it points at. */
export function isRiskyName(text: string, markup: string): boolean {
  return (
    hasStrongWord(wordsOf(text)) ||
    BARE_SIGN.test(text) ||
    RISKY_MARKUP.test(markup.replace(/([a-z])([A-Z])/g, "$1 $2"))
  );
}

/** Whether a control reads as destructive, or as signing out. */
export function isRiskyControl({ text, markup }: { text: string; markup: string }): boolean {
  const words = wordsOf(text);
  return isRiskyName(text, markup) || (words.length <= MAX_WORDS.ofControl && hasControlWord(words));
}

/** The words of one part of an address. A title or a question has none that count. */
function commandWordsOf(part: string): string[] {
  const words = wordsOf(part.replace(/\.[a-z]{2,6}$/, ""));
  const slugLimit = hasStrongWord(words.slice(0, 1)) ? MAX_WORDS.ofSlugAfterVerb : MAX_WORDS.ofSlug;
  const isTitle =
    words.length > (/[-+ ]/.test(part) ? slugLimit : MAX_WORDS.ofIdentifier) ||
    (isUnspaced(part) && part.length > MAX_UNSPACED_LETTERS);
  return isTitle || QUESTION.test(words.join(" ")) ? [] : words;
}

/** A weak word counts right after a record's id. One that is no noun also counts before it. */
function isRiskyPath(segments: string[], hasIdInQuery: boolean): boolean {
  const parts = segments.map(commandWordsOf);
  // Some commands span two segments, as /cart/clear does.
  const lastTwo = parts.slice(-2);
  const pairs = lastTwo.every((words) => words.length === 1) ? [lastTwo.flat(), lastTwo.flat().toReversed()] : [];
  if ([...parts, ...pairs].some(hasStrongWord)) return true;
  const last = segments.findLastIndex((segment) => !isIdSegment(segment));
  const verb = parts[last] ?? [];
  if (!hasRecordWord(verb) || (hasNoun(verb) && REPORT.test(verb.join(" ")))) return false;
  return isIdSegment(segments[last - 1] ?? "") || (!hasNoun(verb) && (hasIdInQuery || last < segments.length - 1));
}

function isRiskyParameter(name: string, value: string, isOnRecord: boolean): boolean {
  const valueParts = (): string[][] => value.split("/").map(commandWordsOf);
  if (COMMAND_PARAMETER.test(name)) return valueParts().some((words) => hasStrongWord(words) || hasRecordWord(words));
  if (PATH_PARAMETER.test(name)) return valueParts().some(hasStrongWord);
  if (SWITCHED_OFF.test(value)) return false;
  const words = commandWordsOf(name).filter((word) => word !== "id");
  // A 1 may as well switch an option on, as in disable_cache=1.
  const takesId = value !== "1" && isIdSegment(value);
  if (hasStrongWord(words)) return words.length === 1 || takesId;
  return words.length === 1 && hasRecordWord(words) && (isOnRecord || (takesId && !hasNoun(words)));
}

/** JSON is a file, such as a page's translations, unless it is an API's or a record's. */
function isFile(pathname: string, segments: string[]): boolean {
  if (!pathname.endsWith(".json")) return ASSET.test(pathname);
  return !DATA_FOLDER.test(pathname) && !/^\d+$/.test(segments.at(-2) ?? "");
}

/** Whether a GET reads as a command. */
export function isRiskyAddress(url: string): boolean {
  const { protocol, pathname, searchParams } = new URL(url);
  if (!protocol.startsWith("http")) return false;
  const segments = pathname
    .split("/")
    .filter(Boolean)
    .map((segment) => unescape(segment.replace(/;.*/, "")));
  const parameters = [...searchParams];
  const hasIdInQuery = parameters.some(([name]) => /(^|_)id$|[a-z]I[dD]$/.test(name));
  const isOnRecord = hasIdInQuery || isIdSegment(segments.at(-1) ?? "");
  return (
    parameters.some(([name, value]) => isRiskyParameter(name, value, isOnRecord)) ||
    (!isFile(pathname, segments) && isRiskyPath(segments, hasIdInQuery))
  );
}
