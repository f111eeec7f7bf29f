import type { Capture, Cell, Observation } from "../../src/protocol/cell.js";
import { packTexts, type PictureText } from "../../src/report/picture-texts.js";
import { redactSecrets } from "../../src/report/redact.js";
import { boxesOverlap } from "../../src/shared/boxes.js";
import { contentWording } from "../../src/shared/screen.js";
import type { VisitFacts } from "../checks/check.js";
import { CHECKS } from "../checks/registry.js";
import type { Box } from "../common/page-messages.js";
import { findFailed, findUnanswered } from "../network/outages.js";
import type { Session } from "../session/session.js";
import type { RunningJob } from "../thread/running-job.js";
import { blockedActions } from "./blocked-writes.js";
import { confirmAll } from "./confirm.js";
import { takeFingerprint } from "./fingerprint.js";
import { inspectFrames, inspectPage } from "./inspect-page.js";
import { Pixels } from "./pixels.js";
import { inspectionSettings } from "./settings.js";

/** A "not found" screen has no more to say than this. */
const SPARSE_TEXTS = 8;

export function observeVisit({ checks: levels }: Cell, facts: VisitFacts): Observation[] {
  return CHECKS.flatMap((check) => {
    const message = levels[check.id] === "off" ? undefined : check.afterVisit?.(facts);
    return message === undefined ? [] : { check: check.id, message };
  });
}

function factsOf(
  { page, frame, server, network, isExcused, requests, diagnostics, firstStep }: Session,
  run: RunningJob<Cell>,
): VisitFacts {
  const { task, notes } = run;
  const { url, endsAt, status } = task.visit;
  return {
    unsettled: notes.unsettled,
    blockedWrites: blockedActions(run),
    pictured: {
      requestedURL: url,
      url: firstStep?.url ?? page.url(),
      endsAt,
      status: frame.status,
      expectedStatus: status,
      hasForcedServerFailure: server?.hasForcedFailure ?? false,
      dialogs: diagnostics.dialogs,
      outages: [
        ...findFailed(network.log.exchanges, isExcused),
        ...findUnanswered(notes.unsettled ? requests.open : [], isExcused),
      ].map(({ description }) => description),
    },
  };
}

function unmasked(texts: PictureText[], masks: Box[]): PictureText[] {
  return texts
    .filter(([, x, y, width, height]) => !masks.some((mask) => boxesOverlap(mask, { x, y, width, height })))
    .map(([wording, ...place]) => [redactSecrets(wording), ...place]);
}

/** Looks for defects once the picture is taken. It changes nothing in the page. */
export async function runChecks(
  session: Session,
  run: RunningJob<Cell>,
  { png, masks }: { png: Buffer; masks: Box[] },
): Promise<Pick<Capture, "observations" | "fingerprint" | "sparseContent" | "texts">> {
  const cell = run.task.visit;
  const checks = CHECKS.filter(({ id }) => cell.checks[id] !== "off");
  if (checks.length === 0) return { observations: [] };
  const settings = inspectionSettings(session, run);
  const inspection = await inspectPage(session.driver, settings);
  if (session.page.frames().length > 1) await inspectFrames(session.driver, settings, inspection);
  for (const message of inspection.crashes) run.fail({ code: "CHECK_FAILED", message });
  const pixels = new Pixels(png, cell.viewport.width);
  const observations = [...observeVisit(cell, factsOf(session, run)), ...confirmAll(inspection, pixels, masks)];
  const isComparable = !checks.some(
    ({ id, makesPicturesAlike }) => makesPicturesAlike && observations.some(({ check }) => check === id),
  );
  const mayBeNotFound =
    settings.expectsRealPage &&
    cell.checks["not-found"] !== "off" &&
    inspection.contentTexts <= SPARSE_TEXTS &&
    !observations.some(({ check }) => /^(not-found|crash-screen|blank-page)$/.test(check));
  return {
    sparseContent: mayBeNotFound
      ? contentWording(await session.runtime.call("readScreen"), session.page.url())
      : undefined,
    observations,
    texts: packTexts(unmasked(inspection.texts, masks)),
    fingerprint: isComparable ? await takeFingerprint(session, cell, inspection, pixels) : undefined,
  };
}
