// Pure: a recorded answer as this request's own. A client takes only one that repeats the id which it has just made up.
import { mapJsonValues } from "../../../src/recording/json-values.js";
import { mapAnswer, moveOrigin, OWN_ORIGIN, type Answer, type Sent } from "../../../src/recording/model.js";
import { callIdsOf, valuesOf } from "../../../src/recording/request-values.js";
import type { Found } from "./shelf.js";

/** Socket.IO numbers an event that wants an answer, which comes as a packet of the type 3. */
export function acknowledgementOf(packet: string): string | undefined {
  return /^42((?:\/[^,]*,)?\d+)(?:\[|$)/.exec(packet)?.[1]?.replace(/^/, "43");
}

export function answerFor(asked: Sent, { entry, fit }: Found, origin: string): Answer {
  const ids = callIdsOf(asked);
  const renamed = new Map([...callIdsOf(entry.request)].map(([place, id]) => [id, ids.get(place) ?? id]));
  const [was, is] = [entry.request, asked].map((request) =>
    acknowledgementOf(valuesOf(request).get("body:packet") ?? ""),
  );
  const isId = (path: string[]): boolean =>
    path.length <= 2 && path.at(-1) === "id" && (path.length === 1 || /^\d+$/.test(path[0] ?? ""));
  return mapAnswer(entry.answer, (text, isBinary) => {
    if (isBinary) return text;
    const withIds =
      renamed.size > 0 ? mapJsonValues(text, (id, { path }) => (isId(path) && renamed.get(id)) || id) : text;
    const withAck = was && is && withIds.startsWith(`${was}[`) ? is + withIds.slice(was.length) : withIds;
    const filled = [...fit.madeUp].reduce((rest, [marker, value]) => rest.replaceAll(marker, value), withAck);
    return moveOrigin(filled, OWN_ORIGIN, origin);
  });
}
