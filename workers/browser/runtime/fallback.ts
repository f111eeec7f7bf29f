// An error boundary logs what it caught, and puts up its screen in the same task. That holds in any language.
import { FALLBACK_ATTRIBUTE } from "../../common/fallback.js";
import { afterTask } from "./native.js";

let caught: string | undefined;

export function noteLogged(values: unknown[]): void {
  const error = values.find((value) => value instanceof Error);
  if (!error || caught !== undefined) return;
  caught = String(error).slice(0, 200);
  afterTask(() => (caught = undefined));
}

export function markFallback(records: MutationRecord[]): void {
  if (caught === undefined) return;
  const added = records.flatMap(({ addedNodes }) => [...addedNodes]);
  for (const node of added)
    (node instanceof Element ? node : node.parentElement)?.setAttribute(FALLBACK_ATTRIBUTE, caught);
}
