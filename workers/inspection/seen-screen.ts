// The page's texts, where those that something covers count as outside the picture.
import type { ScreenText } from "../../src/shared/screen.js";
import type { Inspection } from "../common/inspection.js";
import type { RefuteSights } from "./sight.js";

const COMPARED_LENGTH = 200;

const startOf = (text: string): string => text.replace(/\s+/g, " ").trim().slice(0, COMPARED_LENGTH);

export async function markCovered(
  { maybeCovered }: Inspection,
  refute: RefuteSights,
): Promise<(texts: ScreenText[]) => ScreenText[]> {
  const refuted = await refute(maybeCovered.flatMap(([, sights]) => sights));
  const covered = new Set(
    maybeCovered.flatMap(([text, sights]) => (sights.some((sight) => refuted.has(sight)) ? [] : startOf(text))),
  );
  return (texts) => texts.map((each) => (covered.has(startOf(each.text)) ? { ...each, isCovered: true } : each));
}
