// Measures how much of some texts a person sees. One measure covers clipping, covering and transparency.
import { boxesOverlap } from "../../src/shared/boxes.js";
import type { Sight } from "../common/inspection.js";
import type { Driver } from "../driver/driver.js";
import type { Pixels } from "./pixels.js";

/** Texts in one place need pictures of their own. Any that are left after this many stay unmeasured. */
const MAX_ROUNDS = 3;
const MAX_SIGHTS = 300;
/** A text under a dialog's backdrop is between the two: neither plain to see, nor gone. */
const SHARE = { plain: 0.85, gone: 0.25 };

/** Gives those of the sights that the picture does not bear out. */
export type RefuteSights = (sights: Sight[]) => Promise<Set<Sight>>;

function inRounds(sights: Sight[]): Sight[][] {
  const rounds: Sight[][] = [];
  for (const sight of sights.slice(0, MAX_SIGHTS)) {
    const clashes = (other: Sight): boolean => other.node !== sight.node && boxesOverlap(other.extent, sight.box);
    const isClashed = (other: Sight): boolean => other.node !== sight.node && boxesOverlap(sight.extent, other.box);
    const round = rounds.find((each) => !each.some((other) => clashes(other) || isClashed(other)));
    if (round) round.push(sight);
    else rounds.push([sight]);
  }
  return rounds.slice(0, MAX_ROUNDS);
}

/** `shoot` pictures the page again as it was pictured. */
export function sightsRefuter(driver: Driver, shoot: () => Promise<Pixels>): RefuteSights {
  async function paint(sights: Sight[], color?: string): Promise<void> {
    for (const world of new Set(sights.map((sight) => sight.world))) {
      const nodes = sights.filter((sight) => sight.world === world).map(({ node }) => node);
      await driver.evaluate(`bundle.paintTexts(...${JSON.stringify(color ? [nodes, color] : [[]])})`, world);
    }
  }
  return async (sights) => {
    // What was not measured is not known to be hidden.
    const refuted = new Set(sights.filter(({ must }) => must === "hide"));
    for (const round of inRounds(sights)) {
      await paint(round, "#000");
      const dark = await shoot();
      await paint(round, "#fff");
      const light = await shoot();
      await paint(round);
      for (const sight of round) {
        const share = light.differenceFrom(dark, sight.box) / sight.opacity;
        refuted[(sight.must === "show" ? share >= SHARE.plain : share <= SHARE.gone) ? "delete" : "add"](sight);
      }
    }
    return refuted;
  };
}
