// Resizes a page that has had its picture, to find the defects that lie between the viewports.
import type { Cell, SweptDefect } from "../../src/protocol/cell.js";
import { CHECKS, type CheckId } from "../checks/registry.js";
import type { Causes } from "../common/inspection.js";
import type { Session } from "../session/session.js";
import type { RunningJob } from "../thread/running-job.js";
import { openInspector } from "./inspect-page.js";
import { inspectionSettings } from "./settings.js";
import { chooseWidths, findEdge } from "./widths.js";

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
  const between = [...all].filter(([key]) => !scanned.some((width) => seen.get(width)?.get(key)?.isSlight === false));
  if (between.length > MAX_DEFECTS)
    run.warn(`The sweep found ${between.length} defects, and follows up only ${MAX_DEFECTS}.`);
  const found: SweptDefect[] = [];
  for (const [key, { check, cause }] of between.slice(0, MAX_DEFECTS)) {
    const showsAt = async (width: number): Promise<boolean> =>
      (performance.now() < deadline || seen.has(width)) && (await lookAt(width)).has(key);
    const looked = [...seen.keys()].toSorted((a, b) => a - b);
    const shows = looked.map((width) => seen.get(width)?.has(key) ?? false);
    // Of several stretches, the one with the most looks.
    const stretches = looked.flatMap((_, first) =>
      shows[first] && !shows[first - 1] ? { first, end: [...shows, false].indexOf(false, first) } : [],
    );
    const { first, end } = stretches.reduce((a, b) => (b.end - b.first > a.end - a.first ? b : a));
    const from = await findEdge(looked[first] ?? 0, looked[first - 1], showsAt);
    found.push({
      check: check as CheckId,
      cause,
      widths: { from, to: await findEdge(looked[end - 1] ?? 0, looked[end], showsAt) },
    });
  }
  // The scenario's assertions are still to come.
  await session.page.setViewportSize(viewport);
  await session.runtime.call("followResize");
  return found;
}
