// Pure: makes ordinary states of what was found at each viewport.
import { stateIdFor } from "../../../config/make-ids.js";
import type { Explored } from "../../../report/records.js";
import { groupBy } from "../../../shared/group-by.js";
import { wordsOf } from "../../../shared/words.js";
import type { Discovery } from "./search.js";

const MAX_WORDS = 4;
const ICON_NOISE =
  /^(icon|icons|fa[srb]?|lucide|mdi|bi|pi|ti|anticon|i|glyphicon|svg|outlined?|rounded|fw|solid|xs|sm|lg|xl)$/;

/** Numbers and other scripts would make an id that changes, or none at all. */
function wordsIn(text: string): string[] {
  const latin = text.normalize("NFKD").replace(/\p{M}/gu, "");
  return wordsOf(latin.replace(/\S*@\S*/g, ""))
    .filter((word) => /^[a-z]+$/.test(word))
    .slice(0, MAX_WORDS);
}

function iconWords(markup: string): string[] {
  const icon =
    /(?:lucide|\bfa|mdi|\b[bpt]i|anticon|glyphicon|(?<![\w-])icon)[-:_]+[a-z][\w-]+|\w+Icon\b/.exec(markup)?.[0] ?? "";
  return wordsIn(icon).filter((word) => !ICON_NOISE.test(word));
}

function nameOf({ path, change }: Discovery): string[] {
  // A form is named after what opened it, since every form's button says "Save".
  const control = path.at(change.kind === "invalid" && path.length > 1 ? -2 : -1);
  const isItem = control?.family !== undefined;
  const names = [
    wordsIn(control?.name ?? ""),
    isItem ? [] : wordsIn(change.title),
    control?.isInTable ? [] : iconWords(control?.markup ?? ""),
  ];
  const name = names.find((words) => words.length > 0) ?? (isItem ? [control?.isInTable ? "row" : "item"] : []);
  if (isItem && /^(open |more |row )?(menu|actions|options)$/.test(name.join(" "))) return ["row", change.kind];
  return name.at(-1) === change.kind ? name : [...name, change.kind];
}

/** `byViewport` has every viewport of the route. `taken` has its ids so far. */
export function toStates(byViewport: [string, Discovery[]][], taken: Set<string>): Explored[string]["states"] {
  const all = byViewport.flatMap(([viewportId, discoveries]) =>
    discoveries.map((discovery) => ({ viewportId, discovery })),
  );
  return [...groupBy(all, ({ discovery }) => JSON.stringify(discovery.steps)).values()].flatMap((group) => {
    const discovery = group[0]?.discovery;
    if (!discovery) return [];
    const viewports = [...new Set(group.map(({ viewportId }) => viewportId))];
    const isEverywhere = viewports.length === byViewport.length;
    const name = nameOf(discovery);
    const opener = discovery.path.length > 1 ? wordsIn(discovery.path[0]?.name ?? "").slice(0, 2) : [];
    const ids = [name, ...(isEverywhere ? [] : [[...name, ...viewports]]), [...opener, ...name]].map((words) =>
      words.join("-"),
    );
    const id = stateIdFor(ids.find((candidate) => !taken.has(candidate)) ?? name.join("-"), taken);
    return {
      id,
      steps: discovery.steps as Explored[string]["states"][number]["steps"],
      ...(!isEverywhere && { viewports }),
    };
  });
}
