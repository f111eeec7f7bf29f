// Pure: matches the rows, or the columns, of two pictures, as a text diff matches lines. Each line is given as a hash.

/** Lines that both pictures have: where they start in each, and how many they are. */
export interface Run {
  before: number;
  after: number;
  length: number;
}

/** What lies between two runs. */
interface Gap {
  before: number;
  beforeEnd: number;
  after: number;
  afterEnd: number;
}

export interface Matching {
  /** A shorter run may be equal by chance, so it does not prove that something has moved. */
  leastMoved: number;
  /** Both end at the screen's edge, so their last lines need not belong together. */
  isCutOff: boolean;
  /** Lines that are known to belong together, give or take a few. No run may cross one. */
  pins: Run[];
}

/** Keeps the time linear in pictures that are mostly noise. */
const MAX_DEPTH = 12;
const PIN_SLACK = 4;
const MOSTLY = 0.5;
/** A shift by a fraction of a pixel makes a margin or a bar this much taller or shorter. */
const ROUNDING_LINES = 2;

/** Equal lines in a row are one token, so that a margin is known by its height. Gives where each token starts. */
function tokensOf(lines: number[], from: number, to: number): Map<string, number[]> {
  const tokens = new Map<string, number[]>();
  for (let start = from, end = from; start < to; start = end) {
    while (end < to && lines[end] === lines[start]) end++;
    const token = `${lines[start]} ${end - start}`;
    if (!tokens.get(token)?.push(start)) tokens.set(token, [start]);
  }
  return tokens;
}

/** The longest selection that is in order on both sides. `runs` are in the order of `after`. */
function inOrder(runs: Run[]): Run[] {
  const ends: Run[] = [];
  const previous = new Map<Run, Run | undefined>();
  for (const run of runs) {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((ends[middle] as Run).before < run.before) low = middle + 1;
      else high = middle;
    }
    previous.set(run, ends[low - 1]);
    ends[low] = run;
  }
  const chain: Run[] = [];
  for (let run = ends.at(-1); run; run = previous.get(run)) chain.push(run);
  return chain.toReversed();
}

class Matcher {
  readonly runs: Run[] = [];
  readonly #old: number[];
  readonly #now: number[];
  readonly #matching: Matching;

  constructor(before: number[], after: number[], matching: Matching) {
    [this.#old, this.#now, this.#matching] = [before, after, matching];
  }

  match(whole: Gap, depth: number): void {
    const gap = this.#matchStart(whole);
    const anchors = depth < MAX_DEPTH ? this.#findAnchors(gap) : [];
    if (anchors.length === 0) return this.#matchInPlace(gap);
    let { before, after } = gap;
    for (const anchor of anchors) {
      this.match({ before, after, beforeEnd: anchor.before, afterEnd: anchor.after }, depth + 1);
      this.#add(anchor);
      [before, after] = [anchor.before + anchor.length, anchor.after + anchor.length];
    }
    this.match({ ...gap, before, after }, depth + 1);
  }

  /** Matches from the start for as long as only rounding differs, and gives the rest. */
  #matchStart(gap: Gap): Gap {
    for (;;) {
      const run = this.#grown({ before: gap.before, after: gap.after, length: 0 }, gap);
      this.#add(run);
      const [before, after] = [gap.before + run.length, gap.after + run.length];
      const repeats = (lines: number[], at: number, end: number): number => {
        let count = 0;
        while (count <= ROUNDING_LINES && at + count < end && lines[at + count] === lines[at - 1]) count++;
        return count;
      };
      const [old, now] = [repeats(this.#old, before, gap.beforeEnd), repeats(this.#now, after, gap.afterEnd)];
      const rest = { ...gap, before: before + old, after: after + now };
      const goesOn =
        rest.before < gap.beforeEnd && rest.after < gap.afterEnd && this.#old[rest.before] === this.#now[rest.after];
      if (run.length === 0 || old + now > ROUNDING_LINES || !goesOn) return { ...gap, before, after };
      gap = rest;
    }
  }

  #add(run: Run): void {
    const last = this.runs.at(-1);
    if (last && last.before + last.length === run.before && last.after + last.length === run.after)
      last.length += run.length;
    else if (run.length > 0) this.runs.push({ ...run });
  }

  #grown({ before, after, length }: Run, gap: Gap): Run {
    while (before > gap.before && after > gap.after && this.#old[before - 1] === this.#now[after - 1])
      [before, after, length] = [before - 1, after - 1, length + 1];
    const room = Math.min(gap.beforeEnd - before, gap.afterEnd - after);
    while (length < room && this.#old[before + length] === this.#now[after + length]) length++;
    return { before, after, length };
  }

  #isOpen({ beforeEnd, afterEnd }: Gap): boolean {
    return this.#matching.isCutOff && beforeEnd === this.#old.length && afterEnd === this.#now.length;
  }

  /** Among like bars, a corner that is smoothed alike by chance does not show that one has jumped. */
  #fitsUnmoved({ before, after, length }: Run, shift: number): boolean {
    if (Math.abs(after - before - shift) <= ROUNDING_LINES) return false;
    const [all, unmoved] = [new Set<number>(), new Set<number>()];
    for (let line = after; line < after + length; line++) {
      const hash = this.#now[line] as number;
      all.add(hash);
      if ([-1, 0, 1].some((rounding) => this.#old[line - shift + rounding] === hash)) unmoved.add(hash);
    }
    return all.size > 1 && unmoved.size >= all.size * MOSTLY;
  }

  /** Towards the screen's edge nothing confirms a shift, so a margin or a rule does not prove one there. */
  #isTelling({ before, after, length }: Run, gap: Gap): boolean {
    const { leastMoved, pins } = this.#matching;
    const crosses = (pin: Run): boolean => {
      const [old, now] = [pin.before - before - length / 2, pin.after - after - length / 2];
      return old * now < 0 && Math.abs(old - now) > PIN_SLACK;
    };
    if (pins.some(crosses)) return false;
    if (after - before === gap.after - gap.before) return true;
    const isEndShift = !this.#isOpen(gap) && after - before === gap.afterEnd - gap.beforeEnd;
    if (isEndShift) return true;
    if (this.#fitsUnmoved({ before, after, length }, gap.after - gap.before)) return false;
    if (this.#isOpen(gap)) return new Set(this.#now.slice(after, after + length)).size >= leastMoved;
    return length >= leastMoved;
  }

  /** Runs around tokens that each side has once. Failing that, where lines came or went, around the rarest token. */
  #findAnchors(gap: Gap): Run[] {
    const old = tokensOf(this.#old, gap.before, gap.beforeEnd);
    const now = tokensOf(this.#now, gap.after, gap.afterEnd);
    // Of like bars, the one that is rounded differently is not the same one on both sides.
    const countAlike = (token: string): number => {
      const [hash, length] = token.split(" ");
      const alike = [-1, 0, 1].map((more) => `${hash} ${Number(length) + more}`);
      return alike.reduce((sum, each) => sum + (old.get(each)?.length ?? 0) + (now.get(each)?.length ?? 0), 0);
    };
    const shared = [...now].flatMap(([token, starts]) => {
      const oldStarts = old.get(token) ?? [];
      const [[before], [after = 0]] = [oldStarts, starts];
      return before === undefined ? [] : { before, after, length: 1, count: countAlike(token) };
    });
    const unique = shared.filter(({ count }) => count === 2);
    const isResized = gap.after - gap.before !== gap.afterEnd - gap.beforeEnd && !this.#isOpen(gap);
    const seeds =
      unique.length === 0 && isResized ? shared.toSorted((a, b) => a.count - b.count).slice(0, 1) : inOrder(unique);
    const anchors: Run[] = [];
    let rest = gap;
    for (const seed of seeds) {
      if (seed.before < rest.before || seed.after < rest.after) continue;
      const run = this.#grown(seed, rest);
      if (!this.#isTelling(run, rest)) continue;
      anchors.push(run);
      rest = { ...gap, before: run.before + run.length, after: run.after + run.length };
    }
    return anchors;
  }

  #matchInPlace(gap: Gap): void {
    const [oldCount, count] = [gap.beforeEnd - gap.before, gap.afterEnd - gap.after];
    if (oldCount !== count && !this.#isOpen(gap))
      return this.#add(this.#grown({ before: gap.beforeEnd, after: gap.afterEnd, length: 0 }, gap));
    for (let index = 0; index < Math.min(oldCount, count); index++)
      if (this.#old[gap.before + index] === this.#now[gap.after + index])
        this.#add({ before: gap.before + index, after: gap.after + index, length: 1 });
  }
}

/**
 * Like rows of a list begin with the same lines, so an inserted one is first found to start in the middle of its
 * letters. This moves it up to the margin between two rows.
 */
function slideToMargin(above: Run, below: Run, old: number[], now: number[]): void {
  const isInserted = above.before + above.length === below.before;
  if (!isInserted && above.after + above.length !== below.after) return;
  const [lines, side] = isInserted ? [now, "after" as const] : [old, "before" as const];
  const [start, end] = [above[side] + above.length, below[side]];
  let [best, widest, margin] = [0, 0, 0];
  for (let up = 1; up < above.length && up <= end - start && lines[start - up] === lines[end - up]; up++) {
    margin = lines[start - up] === lines[start - up + 1] ? margin + 1 : 0;
    if (margin > widest) [best, widest] = [up - (margin >> 1), margin];
  }
  above.length -= best;
  Object.assign(below, { before: below.before - best, after: below.after - best, length: below.length + best });
}

/** In order on both sides. */
export function matchLines(before: number[], after: number[], matching: Matching): Run[] {
  const matcher = new Matcher(before, after, {
    ...matching,
    pins: inOrder(matching.pins.toSorted((a, b) => a.after - b.after)),
  });
  matcher.match({ before: 0, after: 0, beforeEnd: before.length, afterEnd: after.length }, 0);
  const { runs } = matcher;
  for (const [index, below] of runs.slice(1).entries()) slideToMargin(runs[index] as Run, below, before, after);
  return runs;
}
