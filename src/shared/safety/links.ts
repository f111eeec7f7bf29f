// Pure: what a link's own name, address and markup have against following it.
import { isIdSegment } from "../id-segments.js";
import { pathOf, placeOf } from "../urls.js";
import { COMMAND_PARAMETER, isRiskyAddress, isRiskyName } from "./commands.js";
import { hasRecordWord, hasStrongWord, wordsOf } from "./match-words.js";
import { hasSavingParameter } from "./verbs.js";

interface NamedLink {
  url: string;
  text: string;
  markup?: string;
  isAction: boolean;
  hasWritten?: boolean;
}

/** In a longer name, only the first word can be a command. */
const MAX_COMMAND_WORDS = 3;
const READING_COMMAND = /^(view|show|list|index|display|detail|read|get|search|browse|edit|new|history|info)/i;
/** A link needs a token against forgery only if it changes something. */
const WRITE_PARAMETER = /csrf|xsrf|nonce|sesskey|authenticity|^_?(method|token)$/i;
const FILE =
  /\.(pdf|zip|gz|tgz|tar|7z|rar|dmg|exe|msi|apk|csv|tsv|xlsx?|docx?|pptx?|txt|md|json|xml|rss|atom|ics|png|jpe?g|gif|webp|avif|svg|ico|mp[34]|webm|mov|wav|js|css)$/i;

export function pointsAtRecord(url: string): boolean {
  return pathOf(url).includes("?") || placeOf(url).split(/[/#]/).some(isIdSegment);
}

/** The address, and its hash route as if that were one too. */
function addressesOf(url: string): URL[] {
  const address = new URL(url);
  const hashRoute = /^#!?(\/.*)/.exec(address.hash)?.[1];
  return hashRoute ? [address, new URL(address.origin + hashRoute)] : [address];
}

function isCommand([name, value]: [string, string]): boolean {
  const words = wordsOf(value);
  return (
    WRITE_PARAMETER.test(name) ||
    (COMMAND_PARAMETER.test(name) && !READING_COMMAND.test(value)) ||
    (words.length <= MAX_COMMAND_WORDS && hasStrongWord(words))
  );
}

/** Why a link must not be followed, if it must not. */
export function refusalOf({ url, text, markup = "", isAction, hasWritten }: NamedLink): string | undefined {
  const addresses = addressesOf(url);
  const words = wordsOf(text);
  const isShort = words.length <= MAX_COMMAND_WORDS;
  // The dash keeps a sentence's first word from counting as one that stands alone.
  const command = isShort ? words : [...words.slice(0, 1), "-"];
  const isRisky =
    isRiskyName(text, markup) ||
    addresses.some((address) => isRiskyAddress(address.href) || hasSavingParameter(address)) ||
    (pointsAtRecord(url) && hasRecordWord(command));
  if (isRisky) return "It may sign out or change data.";
  if (isAction && hasWritten) return "Going there made the page write, which was blocked.";
  if (isAction || addresses.some(({ searchParams }) => [...searchParams].some(isCommand)))
    return "It is a download or an action.";
  return FILE.test(new URL(url).pathname) ? "It is a file." : undefined;
}
