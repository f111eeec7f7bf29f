// Pure: the changed places of a picture, with what each said before and says now.
import { findTwins, toWording, without, type Wording } from "../../src/report/wordings.js";
import { growthOf, ROWS, scaled } from "../../src/shared/alignment/parts.js";
import { boxAround, boxesOverlap, grown, type Box } from "../../src/shared/boxes.js";
import { groupBy } from "../../src/shared/group-by.js";
import { findRegions, hasChangedPixel, maskOf, type Compared, type Region, type Shift } from "./regions.js";

const MAX_SHIFTS = 4;
const MAX_PLACES = 60;
const NEAR_PX = 24;
const CARD_PX = 400;

export interface Place extends Region {
  removed: Wording[];
  /** Where the baseline's texts are not known, all that is there now. */
  added: Wording[];
}

export interface Movement extends Wording {
  /** In CSS pixels. */
  by: Shift;
}

/** A movement that no changed place explains, as when a margin grows. */
export interface Displacement extends Movement {
  /** Where the space came or went. */
  places: Box[];
}

function findMovements(before: Wording[], after: Wording[]): Movement[] {
  return findTwins(before, after).flatMap(({ text, before: was, after: box }) => {
    const by: Shift = [box.x - was.x, box.y - was.y];
    return by[0] || by[1] ? { text, box, by } : [];
  });
}

function join(a: Place, b: Place): Place {
  const [removed, added] = [new Set([...a.removed, ...b.removed]), new Set([...a.added, ...b.added])];
  return { ...a, box: boxAround([a.box, b.box]), removed: [...removed], added: [...added] };
}

function holds(outer: Box, inner: Box): boolean {
  const { width, height } = boxAround([outer, inner]);
  return width === outer.width && height === outer.height;
}

function joinAll(places: Place[], belongTogether: (a: Place, b: Place) => boolean, start: Place[] = []): Place[] {
  return places.reduce((all, place) => {
    const touched = all.length >= MAX_PLACES ? all.slice(-1) : all.filter((other) => belongTogether(other, place));
    return [...all.filter((other) => !touched.includes(other)), [...touched, place].reduce(join)];
  }, start);
}

/** The parts that came or went. A new row is one thing with its border and its icons. */
function findInserts({ alignment, scale }: Compared): Box[] {
  const resized = alignment.leaves.filter((leaf) => leaf.kind === "differs" && Math.abs(growthOf(leaf, ROWS)) > scale);
  return resized.map(({ after }) => grown(scaled(after, 1 / scale), 0, 2)).filter(({ height }) => height <= CARD_PX);
}

function shareOne(inserts: Box[], a: Box, b: Box): boolean {
  return inserts.some((insert) => boxesOverlap(insert, a) && boxesOverlap(insert, b));
}

function middleOf(box: Box): Box {
  return { ...box, y: box.y + box.height / 2, height: 1 };
}

/** New words are a place of their own, so that they do not hide another change right beside them. */
function findRewordings(
  compared: Compared,
  shifts: Shift[],
  [before, after]: [Wording[], Wording[]],
  movements: Movement[],
): Place[] {
  const [removed, added] = [without(before, after), without(after, before)];
  const changed = [...removed, ...added].map(({ box }) => box);
  // What they push along their line moves by a fraction of a pixel, and is drawn anew.
  const pushed = movements
    .filter(({ box }) => changed.some(({ y, height }) => y < box.y + box.height && box.y < y + height))
    .flatMap(({ box, by: [right, down] }) => (down === 0 ? [box, { ...box, x: box.x - right }] : []));
  const isInText = maskOf(
    [...changed, ...pushed].map((box) => grown(box, 2, 4)),
    compared,
  );
  const regionsWhere = (wanted: boolean): Region[] =>
    findRegions({ ...compared, isChanged: (x, y) => compared.isChanged(x, y) && isInText(x, y) === wanted }, shifts);
  const regions = regionsWhere(true);
  const texts = [
    ...removed.map((text): Place => ({
      box: text.box,
      colors: ["", ""],
      isRecolored: false,
      removed: [text],
      added: [],
    })),
    ...added.map((text): Place => ({
      box: text.box,
      colors: ["", ""],
      isRecolored: false,
      removed: [],
      added: [text],
    })),
  ];
  const inserts = findInserts(compared);
  const areNeighbours = (a: Place, b: Place): boolean =>
    boxesOverlap(grown(a.box, NEAR_PX, 0), b.box) || shareOne(inserts, middleOf(a.box), middleOf(b.box));
  // A text may only have crossed the picture's edge. Any other counts, however few pixels tell its digits apart.
  const edge = (compared.after.height - Math.max(0, ...shifts.map(([, down]) => Math.abs(down)))) / compared.scale;
  const reworded = joinAll(texts, areNeighbours).filter(({ box }) =>
    box.y + box.height < edge
      ? hasChangedPixel(compared, box)
      : regions.some((region) => boxesOverlap(region.box, box)),
  );
  const others = regionsWhere(false).map((region): Place => ({ ...region, removed: [], added: [] }));
  const kept = without(after, added);
  const holdsOldText = ({ box }: Place): boolean => kept.some((text) => holds(grown(box, 0, 4), text.box));
  // A button grows around its new label, and a new card comes with its texts. A panel that holds old texts is no new card.
  const isOneThing = (a: Place, b: Place): boolean =>
    (holds(grown(a.box, NEAR_PX, NEAR_PX), b.box) && (a.box.height <= CARD_PX || a.colors[0] === b.colors[0])) ||
    (!holdsOldText(b) && holds(b.box, a.box) && b.box.height <= CARD_PX) ||
    (b.box.height <= CARD_PX && !holdsOldText(b) && shareOne(inserts, a.box, b.box));
  return joinAll(others, isOneThing, reworded);
}

function findDisplacement(
  { alignment, scale }: Compared,
  places: Place[],
  movements: Movement[],
): Displacement | undefined {
  const sharesRows = (a: Box, b: Box): boolean => a.y <= b.y + b.height && b.y <= a.y + a.height;
  const pushes = alignment.pushes().map(({ leaf, reach }) => ({ leaf, box: scaled(reach, 1 / scale) }));
  const unexplained = pushes.filter((push) => !places.some(({ box }) => sharesRows(box, push.box)));
  const [push] = unexplained;
  const below = push && movements.find(({ box, by }) => by[1] !== 0 && box.y + box.height > push.box.y);
  if (push && below) {
    const by: Shift = [0, Math.round(growthOf(push.leaf, ROWS) / scale)];
    const box = boxAround([below.box, { ...below.box, y: Math.round(push.leaf.after.y / scale), height: 1 }]);
    return { ...below, box, by, places: unexplained.map(({ leaf }) => scaled(leaf.after, 1 / scale)) };
  }
  // Otherwise a change above or beside what moved is taken for the reason.
  const [first] = movements;
  const hasReason = !first || places.some(({ box }) => box.y < first.box.y + first.box.height);
  return hasReason ? undefined : { ...first, places: [first.box] };
}

export function findPlaces(compared: Compared): { places: Place[]; displacement: Displacement | undefined } {
  const { texts } = compared;
  const [unmoved, after] = [texts.before?.map(toWording) ?? [], texts.after.map(toWording)];
  const before = unmoved.flatMap(({ text, box: old }) => {
    const box = compared.alignment.follow(old);
    return box ? { text, box } : [];
  });
  const unaligned = findMovements(before, after);
  const shifts = [...groupBy(unaligned, ({ by }) => by.join()).values()]
    .toSorted((a, b) => b.length - a.length)
    .slice(0, MAX_SHIFTS)
    .flatMap(([first]) => (first ? [first.by.map((length) => Math.round(length * compared.scale)) as Shift] : []));
  const withTexts = (region: Region): Place => {
    const added = after.filter(({ box }) => boxesOverlap(box, region.box));
    return { ...region, box: boxAround([region.box, ...added.map(({ box }) => box)]), removed: [], added };
  };
  const inserts = findInserts(compared);
  const found = texts.before
    ? findRewordings(compared, shifts, [before, after], unaligned)
    : joinAll(
        findRegions(compared, shifts).map(withTexts),
        (a, b) => boxesOverlap(a.box, b.box) || shareOne(inserts, a.box, b.box),
      );
  const places = found.toSorted((a, b) => a.box.y - b.box.y || a.box.x - b.box.x);
  return { places, displacement: findDisplacement(compared, places, findMovements(unmoved, after)) };
}
