// The texts that a person may not see although they lie in the picture. Such a text proves no state.
import { groupBy } from "../../../src/shared/group-by.js";
import type { Inspection, Sight } from "../../common/inspection.js";
import { boxesOver, paintsGround, viewOf } from "./cover.js";
import { areaOf, enclose, intersect } from "./geometry.js";
import { sightOf } from "./sight.js";
import type { Survey, Text } from "./survey.js";

function doubtOf(text: Text, survey: Survey): Sight | undefined {
  const rect = enclose(text.pictured);
  const mayHide = boxesOver(text.part, rect, survey).some(
    (box) => paintsGround(box, 0.7) && areaOf(intersect(rect, viewOf(box))) >= areaOf(rect) * 0.7,
  );
  return mayHide ? sightOf(text, text.pictured[0] ?? rect, survey, "hide") : undefined;
}

export function listCovered(pictured: Text[], survey: Survey): Inspection["maybeCovered"] {
  return [...groupBy(pictured, ({ value }) => value)].flatMap(([value, same]): Inspection["maybeCovered"] => {
    const sights = same.flatMap((text) => doubtOf(text, survey) ?? []);
    return sights.length === same.length ? [[value, sights]] : [];
  });
}
