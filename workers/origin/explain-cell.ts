// All that a cell with something wrong does after it is judged. Other cells pay nothing.
import type { Capture, Cell } from "../../src/protocol/cell.js";
import { packTexts } from "../../src/report/picture-texts.js";
import { within } from "../../src/shared/time.js";
import { describePlaces } from "../inspection/inspect-page.js";
import { inspectionSettings } from "../inspection/settings.js";
import type { Session } from "../session/session.js";
import type { RunningJob } from "../thread/running-job.js";
import { applyMasks } from "../visual/camera.js";
import { nameChanges } from "../visual/changes.js";
import { findPlaces } from "../visual/places.js";
import type { Compared } from "../visual/regions.js";
import { Explainer } from "./explainer.js";

/** Well within the time that a job has to close. */
const PATIENCE_MS = 10_000;

async function findChanges(
  session: Session,
  run: RunningJob<Cell>,
  compared: Compared,
): Promise<Pick<Capture, "changes" | "baselineTexts">> {
  const { routeId, stateId } = run.task.visit;
  const { before } = compared.texts;
  const { places, displacement } = findPlaces(compared);
  const probes = places.map(({ added: [only, another], box }) => (only && !another && before ? only.box : box));
  const facts = await describePlaces(session.driver, inspectionSettings(session, run), probes);
  const known = places.flatMap((place, index) => (facts[index] ? { ...place, ...facts[index] } : []));
  const changes = nameChanges(known, displacement, { routeId, stateId, knowsOldTexts: before !== undefined });
  for (const change of changes) change.baselineBox ??= compared.alignment.traceBack(change.box);
  return changes.length > 0
    ? { changes, baselineTexts: before && changes.length > 1 ? packTexts(before) : undefined }
    : {};
}

/** Adds to `found` as it goes, so that what is done in time is kept. */
export async function explainCell(
  session: Session,
  run: RunningJob<Cell>,
  found: Partial<Capture>,
  compared?: Compared,
): Promise<void> {
  const { observations = [] } = found;
  const stack = run.task.settings.failOn.pageError ? session.diagnostics.firstStack : undefined;
  if (!compared && !stack && !observations.some(({ handle }) => handle)) return;
  const explainer = new Explainer(session, run);
  async function explain(): Promise<void> {
    await applyMasks(session, run.task.visit);
    if (compared) Object.assign(found, await findChanges(session, run, compared));
    if (stack) found.errorSource = await explainer.findThrower(stack);
    await explainer.explainFindings(observations);
    for (const change of found.changes ?? []) await explainer.explain(change, change.after ? "content" : undefined);
    if (found.pictureHeight) await explainer.takeCloseUps(observations, found.pictureHeight);
  }
  await within(
    PATIENCE_MS,
    explain().catch(() => {}),
  );
  explainer.stop();
}
