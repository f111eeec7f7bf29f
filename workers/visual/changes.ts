// Pure: names the changes of a picture, so that one change has one key in every cell that shows it.
import type { SeenChange } from "../../src/protocol/cell.js";
import type { CellId } from "../../src/report/cell-id.js";
import type { Wording } from "../../src/report/wordings.js";
import { boxAround } from "../../src/shared/boxes.js";
import { groupBy } from "../../src/shared/group-by.js";
import type { PlaceFacts } from "../common/inspection.js";
import type { Displacement, Place } from "./places.js";

/** With more texts than this, a place is told by its element, since each viewport shows others of them. */
const MAX_TEXTS = 3;
const MAX_CHANGES = 6;
const MAX_LISTED = 8;

export type KnownPlace = Place & PlaceFacts;

interface Setting extends Pick<CellId, "routeId" | "stateId"> {
  knowsOldTexts: boolean;
}

function said(wordings: Wording[]): string {
  return (
    wordings
      .slice(0, MAX_TEXTS)
      .map(({ text }) => text)
      .join(" ") + (wordings.length > MAX_TEXTS ? " …" : "")
  );
}

function hasNewWords({ removed, added }: Place, { knowsOldTexts }: Setting): boolean {
  return knowsOldTexts && removed.length + added.length > 0;
}

function keyOf(place: KnownPlace, setting: Setting, isRepeated: boolean): string {
  const { removed, added, landmark, kind, colors } = place;
  const element = kind?.lineage[0];
  const isFew = Math.max(removed.length, added.length) <= MAX_TEXTS && !isRepeated;
  const words = [said(removed), said(added)];
  if (hasNewWords(place, setting))
    return JSON.stringify(
      isFew ? words : [landmark ?? [kind?.lineage, setting.routeId], ...(isRepeated ? words.map(Boolean) : [])],
    );
  // A landmark is one thing in every theme. Elsewhere, two changes of like elements differ at least in their colours.
  return JSON.stringify([landmark ?? [element, colors], isFew ? words : landmark || setting.routeId]);
}

function describe(place: KnownPlace, setting: Setting): string {
  const { removed, added, colors, isRecolored, name, clues } = place;
  const [before, after] = [said(removed), said(added)];
  if (!hasNewWords(place, setting)) {
    const text = after || clues?.text;
    const how = isRecolored && !after ? `, ${colors[1]} where it was ${colors[0]}` : "";
    return `The ${name}${text ? ` with "${text}"` : ""} looks different${how}.`;
  }
  // What lies there now is not what the text was in.
  if (!after) return `"${before}" is gone, at the ${name}.`;
  return `${before ? `"${before}" became "${after}"` : `"${after}" is new`}, in the ${name}.`;
}

/** Accepting takes them all, so a reviewer must be told of each. */
function withOthers(titles: string[], count: string): string {
  const [first, ...others] = new Set(titles.flatMap((title) => title.split("\n")));
  const unlisted = others.length > MAX_LISTED ? [`And ${others.length - MAX_LISTED} more.`] : [];
  return [first + count, ...others.slice(0, MAX_LISTED), ...unlisted].join("\n");
}

function lookOf(place: KnownPlace, setting: Setting): string {
  if (hasNewWords(place, setting)) return `${said(place.removed)} ${said(place.added)}`;
  return place.isRecolored ? place.colors.join() : `${place.box.width}x${place.box.height}`;
}

function toChange(key: string, places: [KnownPlace, ...KnownPlace[]], setting: Setting): Omit<SeenChange, "places"> {
  const [first] = places;
  const { removed, added, colors: _colors, isRecolored: _is, name: _name, landmark: _landmark, ...facts } = first;
  const [before, after] = [said(removed), said(added)];
  const count = places.length > 1 ? ` (and ${places.length - 1} more like it)` : "";
  return {
    ...facts,
    box: boxAround(places.map(({ box }) => box)),
    key,
    look: [...new Set(places.map((place) => lookOf(place, setting)))].join(),
    title: withOthers(
      places.map((place) => describe(place, setting)),
      count,
    ),
    ...(hasNewWords(first, setting) ? { before, after } : after && { after }),
  };
}

function describeMovement({ text, box, by: [right, down], places }: Displacement): SeenChange {
  const way = down
    ? `${down > 0 ? "down" : "up"} by ${Math.abs(down)}`
    : `${right > 0 ? "right" : "left"} by ${Math.abs(right)}`;
  // The same window on both pictures is what shows a movement.
  const title = `Content has moved ${way} px, from "${text}" on.`;
  return { box, baselineBox: box, places, key: `moved ${way}`, look: String(places[0]?.y), title };
}

export function nameChanges(
  places: KnownPlace[],
  displacement: Displacement | undefined,
  setting: Setting,
): SeenChange[] {
  const alike = groupBy(places, ({ kind }) => kind?.lineage.join());
  const keys = new Map(
    places.map((place) => [
      place,
      keyOf(place, setting, (alike.get(place.kind?.lineage.join())?.length ?? 0) > MAX_TEXTS),
    ]),
  );
  // New words in a header push its other parts about.
  const leaderOf = (place: KnownPlace): KnownPlace =>
    (!hasNewWords(place, setting) &&
      !place.isRecolored &&
      place.landmark !== undefined &&
      places.find((other) => other.landmark === place.landmark && hasNewWords(other, setting))) ||
    place;
  const groups = groupBy(places, (place) => keys.get(leaderOf(place)) ?? "");
  const changes = Array.from(groups, ([key, group]): SeenChange => {
    const leaders = group.filter((place) => leaderOf(place) === place) as [KnownPlace, ...KnownPlace[]];
    return { ...toChange(key, leaders, setting), places: group.map(({ box }) => box) };
  });
  if (displacement) changes.unshift(describeMovement(displacement));
  if (changes.length <= MAX_CHANGES) return changes;
  const framing = changes.filter(({ kind }) => kind?.isInFrame).slice(0, MAX_CHANGES - 1);
  const rest = changes.filter((change) => !framing.includes(change));
  const titles = withOthers(
    rest.map((change) => change.title),
    "",
  );
  const title = `Many places of ${setting.routeId}/${setting.stateId} have changed. The first: ${titles}`;
  return [
    ...framing,
    {
      box: boxAround(rest.map(({ box }) => box)),
      places: rest.flatMap((change) => change.places),
      key: `${setting.routeId}/${setting.stateId}`,
      look: "",
      title,
    },
  ];
}
