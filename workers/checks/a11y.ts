import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import type axe from "axe-core";
import type { Suspicion } from "../common/inspection.js";

let source: Promise<string> | undefined;

/** Runs in the page, after axe-core's own source. */
async function runAxe(exclude: string[]): Promise<Suspicion[]> {
  const engine = (window as unknown as { axe: typeof axe }).axe;
  const { violations } = await engine.run(
    { exclude },
    { resultTypes: ["violations"], elementRef: true, iframes: false, preload: false },
  );
  return violations.flatMap(({ id, help, nodes }) =>
    nodes.map(({ target, element }) => {
      const { x = 0, y = 0, width = 0, height = 0 } = element?.getBoundingClientRect() ?? {};
      const box = { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
      return { check: "a11y" as const, cause: id, message: `${help} (${id}).`, selector: target.flat().join(" "), box };
    }),
  );
}

/** axe-core is half a megabyte, so it is read only when the check is on. */
export async function a11yScript(exempt: string[]): Promise<string> {
  source ??= readFile(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
  return `${await source};\n(${runAxe.toString()})(${JSON.stringify(exempt)})`;
}
