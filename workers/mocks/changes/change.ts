// Changes live results. Recorded ones could not be replayed: addresses carry dates and ids that differ between loads.
import type { LiveChange } from "../../../src/config/schema/mocks.js";
import type { PageRequest } from "../../common/page-messages.js";
import { splitRequest } from "../codecs/all.js";
import type { Call } from "../codecs/codec.js";
import { emptied, isLookupById, withoutCounts } from "./empty.js";
import { editLeaves } from "./leaves.js";
import { lengthened } from "./lengthen.js";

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

function changeResult(live: LiveChange, value: unknown, request: PageRequest, call: Call): unknown {
  switch (live.change) {
    case "lengthen":
      return lengthened(value, live.paths);
    case "uncount":
      return withoutCounts(value, live.collections);
    case "empty": {
      if (isLookupById(request.url, call.input)) return value;
      const rest = emptied(value, nameOf(request, call), live.pageNames);
      if (!live.stream) return rest;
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
