// Resizes a page that has had its picture, to find the defects that lie between the viewports.
import type { Cell, SweptDefect } from "../../src/protocol/cell.js";
import { CHECKS, type CheckId } from "../checks/registry.js";
import type { Causes } from "../common/inspection.js";
import type { Session } from "../session/session.js";
import type { RunningJob } from "../thread/running-job.js";
import { openInspector } from "./inspect-page.js";
import { inspectionSettings } from "./settings.js";
import { chooseWidths, findEdge, findStretches } from "./widths.js";

const MAX_DEFECTS = 50;

type Defects = Map<string, Causes[number]>;

export async function sweepWidths(session: Session, run: RunningJob<Cell>, deadline: number): Promise<SweptDefect[]> {
  const { sweepsBetween = [], viewport } = run.task.visit;
  const own = inspectionSettings(session, run);
  const checks = CHECKS.filter(({ id, dependsOnWidth }) => dependsOnWidth && own.checks.includes(id));
  const inspect = await openInspector(session.driver);
  const seen = new Map<number, Defects>();

  async function lookAt(width: number): Promise<Defects> {
    const known = seen.get(width);
    if (known) return known;
    const { height } = sweepsBetween.find((other) => other.width === width) ?? viewport;
    await session.page.setViewportSize({ width, height });
    await session.runtime.call("followResize");
    const causes = await inspect({ ...own, checks: checks.map(({ id }) => id), fullHeight: undefined });
    const defects: Defects = new Map(causes.map((defect) => [`${defect.check} ${defect.cause}`, defect]));
    seen.set(width, defects);
    return defects;
  }

  const scanned = sweepsBetween.map(({ width }) => width);
  const widths = chooseWidths(await session.runtime.call("listBreakpoints"), scanned);
  for (const width of widths.toReversed()) {
    if (performance.now() < deadline) await lookAt(width);
    else run.warn(`The sweep ran out of time at ${Math.min(...seen.keys())} px. Raise timeouts.cell.`);
  }
  const all: Defects = new Map(
    widths.flatMap((width) => [...(seen.get(width) ?? [])].filter(([, { isSlight }]) => !isSlight)),
  );
  const between = [...all].flatMap(([key, defect]) => {
    const looked = [...seen.keys()].toSorted((a, b) => a - b);
    const isAtViewport = (width: number): boolean => scanned.includes(width) && !seen.get(width)?.get(key)?.isSlight;
    const isReal = (width: number): boolean => seen.get(width)?.get(key)?.isSlight === false;
    return findStretches(looked, (width) => seen.get(width)?.has(key) ?? false)
      .filter(({ widths: inside }) => inside.some(isReal) && !inside.some(isAtViewport))
      .map((stretch) => ({ key, ...defect, ...stretch }));
  });
  if (between.length > MAX_DEFECTS)
    run.warn(`The sweep found ${between.length} defects, and follows up only ${MAX_DEFECTS}.`);
  const found: SweptDefect[] = [];
  for (const { key, check, cause, widths: inside, below, above } of between.slice(0, MAX_DEFECTS)) {
    const showsAt = async (width: number): Promise<boolean> =>
      (performance.now() < deadline || seen.has(width)) && (await lookAt(width)).has(key);
    const from = await findEdge(inside[0] ?? 0, below, showsAt);
    found.push({
      check: check as CheckId,
      cause,
      widths: { from, to: await findEdge(inside.at(-1) ?? 0, above, showsAt) },
    });
  }
  // The scenario's assertions are still to come.
  await session.page.setViewportSize(viewport);
  await session.runtime.call("followResize");
  return found;
}
