import type axe from "axe-core";
import type { Suspect } from "../browser/survey/describe.js";
import type { Survey } from "../browser/survey/survey.js";
import type { Check } from "./check.js";

async function runAxe({ settings }: Survey): Promise<Suspect[]> {
  const engine = (window as unknown as { axe: typeof axe }).axe;
  const { violations } = await engine.run(
    { exclude: settings.exempt },
    { resultTypes: ["violations"], elementRef: true, iframes: false, preload: false },
  );
  return violations.flatMap(({ id, help, nodes }) =>
    nodes.map(({ target, element }) => {
      const { x = 0, y = 0, width = 0, height = 0 } = element?.getBoundingClientRect() ?? {};
      const box = { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
      return { cause: id, subject: id, message: `${help} (${id}).`, selector: target.flat().join(" "), box, element };
    }),
  );
}

export const a11y: Check<"a11y"> = {
  id: "a11y",
  firesWhen: "axe-core finds a violation.",
  defaultLevel: "off",
  rank: 120,
  gravity: "minor",
  wordsOfCause: (message) => message,
  needsScript: "axe-core/axe.min.js",
  inPage: runAxe,
  independent: true,
};
