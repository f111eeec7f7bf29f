// Changes live results. Recorded ones could not be replayed: addresses carry dates and ids that differ between loads.
import type { Counts, LiveChange } from "../../../src/config/schema/mocks.js";
import type { PageRequest } from "../../common/page-messages.js";
import { splitRequest } from "../codecs/all.js";
import type { Call } from "../codecs/codec.js";
import { withoutCounts } from "./counts.js";
import { emptied, isLookupById } from "./empty.js";
import { isFigure, isTally, zeroed } from "./figures.js";
import { editLeaves } from "./leaves.js";
import { lengthened, marked } from "./lengthen.js";

/** What a call's top-level list holds, as far as its name says. */
export function nameOf({ url }: PageRequest, { operation }: Call): string {
  return operation ?? new URL(url).pathname;
}

function hasAnyOf(value: unknown, paths: string[]): boolean {
  let isFound = false;
  editLeaves(value, (leaf, { path }) => {
    isFound ||= paths.includes(path);
    return leaf;
  });
  return isFound;
}

/** `paths` are where it was seen to count them. An answer that is one number has no other place. */
function uncounted(value: unknown, { collections, paths = [] }: Counts): unknown {
  if (isFigure(value)) return zeroed(value);
  return editLeaves(withoutCounts(value, collections), (leaf, { path }) =>
    isFigure(leaf) && paths.includes(path) ? zeroed(leaf) : leaf,
  );
}

function changeResult(live: LiveChange, value: unknown, request: PageRequest, call: Call): unknown {
  switch (live.change) {
    case "lengthen":
      return (live.isTrial ? marked : lengthened)(value, live.paths);
    case "uncount":
      return live.isStream ? withoutCounts(value, live.collections) : uncounted(value, live);
    case "empty": {
      if (isLookupById(request.url, call.input)) return value;
      const rest = emptied(value, nameOf(request, call), live.pageNames);
      // One address may give the list for one query, and its count for another.
      if (!live.stream) return live.counts && rest === value && isTally(value) ? uncounted(value, live.counts) : rest;
      // In a stream, each message may be one item of the collection.
      const { itemPaths, collections } = live.stream;
      return hasAnyOf(rest, itemPaths) ? undefined : withoutCounts(rest, collections);
    }
    default:
      return value;
  }
}

/** `text` is a whole answer, or whole messages of a stream. `changes` has one entry for each of the request's calls. */
export function changeText(text: string, request: PageRequest, changes: (LiveChange | undefined)[]): string {
  const { codec, calls } = splitRequest(request);
  return codec.visit(text, request, {
    result(value, index) {
      const [live, call] = [changes[index], calls[index]];
      return live && call ? changeResult(live, value, request, call) : value;
    },
  });
}
