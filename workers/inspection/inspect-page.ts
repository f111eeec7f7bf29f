// Runs the in-page half of the checks, in a world of its own so that the page cannot have changed the built-ins.
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { CHECKS } from "../checks/registry.js";
import type { Causes, Inspection, InspectionSettings, PlaceFacts } from "../common/inspection.js";
import type { Box } from "../common/page-messages.js";
import type { Driver, World } from "../driver/driver.js";
import { readBundle } from "../session/page-runtime.js";

const INSPECTOR = readBundle("inspect");
const MAX_FRAMES = 10;
const scripts = new Map<string, Promise<string>>();

function readScript(specifier: string): Promise<string> {
  const source = scripts.get(specifier) ?? readFile(createRequire(import.meta.url).resolve(specifier), "utf8");
  scripts.set(specifier, source);
  return source;
}

/** The script goes by itself, and so is the same text each time, which a page compiles only once. */
async function runInspector<T>(driver: Driver, world: World, call: string): Promise<T> {
  const [, answer] = await Promise.all([driver.load(INSPECTOR, world), driver.evaluate<T>(`bundle.${call}`, world)]);
  return answer;
}

export async function inspectPage(driver: Driver, settings: InspectionSettings): Promise<Inspection> {
  const world = await driver.createWorld();
  for (const { id, needsScript } of CHECKS) {
    if (needsScript && settings.checks.includes(id)) await driver.load(await readScript(needsScript), world);
  }
  return runInspector(driver, world, `inspect(${JSON.stringify({ ...settings, world })})`);
}

export async function describePlaces(
  driver: Driver,
  settings: InspectionSettings,
  boxes: Box[],
): Promise<PlaceFacts[]> {
  const world = await driver.createWorld();
  return runInspector(driver, world, `describePlaces(...${JSON.stringify([{ ...settings, world }, boxes])})`);
}

/** For many looks at one document. Each gives only the causes of what the checks suspect. */
export async function openInspector(driver: Driver): Promise<(settings: InspectionSettings) => Promise<Causes>> {
  const world = await driver.createWorld();
  await driver.load(INSPECTOR, world);
  return (settings) => driver.evaluate(`bundle.listCauses(${JSON.stringify(settings)})`, world);
}

/** Adds what the checks find in the frames of the page's own origin. One that goes meanwhile is left out. */
export async function inspectFrames(
  driver: Driver,
  settings: InspectionSettings,
  { suspicions }: Inspection,
): Promise<void> {
  const checks = CHECKS.filter(({ id, looksIntoFrames }) => looksIntoFrames && settings.checks.includes(id)).map(
    ({ id }) => id,
  );
  for (const frameId of (await driver.listOwnFrames()).slice(0, MAX_FRAMES)) {
    const world = await driver.createWorld(frameId).catch(() => undefined);
    const call = `inspectFrame(${JSON.stringify({ ...settings, checks, world })})`;
    const found =
      world === undefined ? {} : await runInspector<Inspection["suspicions"]>(driver, world, call).catch(() => ({}));
    for (const [id, list] of Object.entries<Inspection["suspicions"][string]>(found))
      (suspicions[id] ??= []).push(...list);
  }
}
