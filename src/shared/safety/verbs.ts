// Pure: names that say "this saves". Pages have them too, such as /orders/create, so they count only for a script's request.
import { isIdSegment } from "../id-segments.js";
import { wordsOf } from "../words.js";
import { COMMAND_PARAMETER } from "./commands.js";

const SAVES =
  /^(save|create|update|upsert|insert|add|set|send|submit|mark|toggle|publish|duplicate|rotate|pay|charge|accept|approve)$/;
/** As in update-status and add-ons, which only ask. */
const ASKS = /^(check|status|info|history|log|options|form|ons?|methods?|count)$/;

/** `name` is an operation, or one part of an address. */
export function startsWithSaving(name: string): boolean {
  const [verb = "", ...rest] = wordsOf(name.replace(/\.(php|aspx?|do|cgi)$/, ""));
  return SAVES.test(verb) && !ASKS.test(rest.at(-1) ?? "");
}

/** As in ?action=save_list and ?add-to-cart=17. */
export function hasSavingParameter({ searchParams }: URL): boolean {
  return [...searchParams].some(([name, value]) =>
    COMMAND_PARAMETER.test(name)
      ? startsWithSaving(value)
      : isIdSegment(value) && value !== "1" && wordsOf(name).length > 2 && startsWithSaving(name),
  );
}

export function isNamedLikeSaving(url: string): boolean {
  const address = new URL(url);
  const last = address.pathname.split("/").findLast(Boolean) ?? "";
  return (!/\.(?!php|aspx?|do|cgi)\w+$/.test(last) && startsWithSaving(last)) || hasSavingParameter(address);
}
