import { createHash } from "node:crypto";
import { CHECK_IDS, type Observation } from "../../src/config/schema/checks.js";
import type { Fingerprint } from "../../src/report/records.js";
import { a11yScript } from "../checks/a11y.js";
import { httpStatus, redirected } from "../checks/http-status.js";
import { isIndistinct, luminance } from "../common/colors.js";
import type { Inspection, InspectionSettings, Suspicion } from "../common/inspection.js";
import { readBundle, type PageRuntime } from "../session/page-runtime.js";
import type { Session } from "../session/session.js";
import type { CellRun } from "../thread/running-job.js";
import { confirmAll } from "./confirm.js";
import { Pixels } from "./pixels.js";

const INSPECTOR = readBundle("inspect");

function hash(data: string | Buffer): string {
  return createHash("sha1").update(data).digest("base64");
}

function isBlank(pixels: Pixels): boolean {
  const [ground, ...others] = pixels.colorsIn(undefined, 2);
  return (
    ground !== undefined &&
    others.every(({ color }) => color.every((channel, index) => Math.abs(channel - (ground.color[index] ?? 0)) <= 2))
  );
}

async function takeFingerprint(
  session: Session,
  run: CellRun,
  png: Buffer,
  { content, tone }: Inspection,
  pixels: Pixels,
): Promise<Fingerprint> {
  const { cell } = run.task;
  const seemsLight = tone !== undefined && luminance(tone.ground) > 0.4 && !isIndistinct(tone.text, tone.ground);
  // A filter or an image can darken a page whose styles are all light.
  const isLight = seemsLight && (!cell.isDark || cell.checks["theme-ignored"] === "off" || pixels.isLight());
  return {
    picture: hash(png),
    content: content === undefined ? undefined : hash(content),
    lightTone: isLight ? JSON.stringify(tone) : undefined,
    themeHint: isLight || !tone || !cell.isDark ? await session.runtime.call("themeHint") : undefined,
  };
}

function inspect(runtime: PageRuntime, world: number, settings: InspectionSettings): Promise<Inspection> {
  return runtime.evaluate(`${INSPECTOR}; bundle.inspect(${JSON.stringify(settings)})`, world);
}

/** The content fingerprint alone. */
export async function readLook({ runtime, frame }: Session): Promise<string | undefined> {
  const settings = { checks: [], exempt: [], failedImages: [], expectsErrorPage: false, fullHeight: undefined };
  const { content } = await inspect(runtime, await runtime.createWorld(frame.id), settings);
  return content && hash(content);
}

/** Looks for defects once the picture is taken. It changes nothing in the page. */
export async function runChecks(session: Session, run: CellRun, png: Buffer): Promise<void> {
  const { cell } = run.task;
  const { runtime, camera, frame } = session;
  const checks = CHECK_IDS.filter((id) => cell.checks[id] !== "off");
  if (checks.length === 0) return;
  const settings: InspectionSettings = {
    checks,
    exempt: cell.exempt,
    failedImages: [...session.requests.failedImages],
    expectsErrorPage: frame.status === cell.status,
    fullHeight: camera.fullHeight,
  };
  // A world of its own shares the DOM, but none of the page's changes to JavaScript's built-ins.
  const world = await runtime.createWorld(frame.id);
  const inspection = await inspect(runtime, world, settings);
  if (checks.includes("a11y"))
    inspection.suspicions.push(...(await runtime.evaluate<Suspicion[]>(await a11yScript(cell.exempt), world)));

  const pixels = new Pixels(png, cell.viewport.width);
  const isEmpty = inspection.mayBeBlank && isBlank(pixels);
  const found: Observation[] = [
    ...(session.server?.hasForcedFailure ? [] : httpStatus(cell, frame.status)),
    ...redirected(cell, session.page.url()),
    ...(isEmpty ? [{ check: "blank-page" as const, message: "Nothing is painted." }] : []),
    ...confirmAll(inspection.suspicions, pixels, camera.masks),
  ];
  run.outcome.observations = found;
  // Blank pictures all look alike, and that one cause has its finding.
  if (!isEmpty || !checks.includes("blank-page"))
    run.outcome.fingerprint = await takeFingerprint(session, run, png, inspection, pixels);
}
