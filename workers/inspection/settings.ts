// What the checks in the page need to know of the visit.
import { unescape } from "node:querystring";
import { isFailure } from "../../src/config/schema/mocks.js";
import type { Cell } from "../../src/protocol/cell.js";
import { LOGIN_WORDS } from "../../src/shared/login-pages.js";
import { wordingOf } from "../../src/shared/screen.js";
import { isSamePlace } from "../../src/shared/urls.js";
import { CHECKS } from "../checks/registry.js";
import type { InspectionSettings } from "../common/inspection.js";
import { MASKED } from "../common/masked.js";
import { failedAssets, hasForcedFailure, type Answers } from "../network/outages.js";
import type { Session } from "../session/session.js";
import type { RunningJob } from "../thread/running-job.js";

const MEANS_NOT_FOUND = /\b404\b|not-?found|missing/i;
const MEANS_FAILURE = /error|fail|crash|broken|wrong|offline|outage|maintenance|\bdown\b|\b[45]\d\d\b/i;
const MEANS_WORKING = /^(success|empty|long|loading)\b/;
const MEANS_SIGNED_OUT = /regist|sign(ed)?[-_]?(up|out)|log(ged)?[-_]?out|lock|passw|unauth|anonym|guest/i;
const MEANS_LOADING = /load|pending|saving|busy|skeleton|spinner/;

function isDone({ mocks, requests, server, hasSettled }: Session, { task, notes }: RunningJob<Cell>): boolean {
  const isWaiting = mocks.held > 0 || requests.isHolding || requests.open.length > 0 || Boolean(server?.inFlight);
  // `ready` and a hook may choose a moment before the page is done.
  return hasSettled === true && !notes.unsettled && task.visit.ready === undefined && !isWaiting;
}

export function failedRequestOf(session: Session, run: RunningJob<Cell>): string | undefined {
  const isTold = session.diagnostics.dialogs.length > 0 || Boolean(run.task.visit.endsAt);
  return isDone(session, run) && !isTold ? [...session.mocks.unrecovered.keys()][0] : undefined;
}

export function inspectionSettings(session: Session, run: RunningJob<Cell>, answers?: Answers): InspectionSettings {
  const { server, frame, firstStep } = session;
  const { task, notes } = run;
  const cell = task.visit;
  // A page may wait for a blocked request for good, or give up over it.
  const isBlocked = notes.hasFailedRequest === true;
  const isForced = cell.mocks.some(({ proof }) => proof !== "none") || cell.scenario !== null || cell.steps.length > 0;
  const isAtRest = isDone(session, run);
  const names = `${cell.routeId} ${cell.stateId} ${cell.routePath} ${cell.endsAt}`;
  const isPlainAnswer = frame.status === 200 && cell.status === undefined;
  const forcesFailure =
    hasForcedFailure(session.network.log.exchanges) ||
    Boolean(server?.hasForcedFailure) ||
    cell.derive === "unauthorized";
  const mayAskForLogin =
    forcesFailure ||
    notes.hasActed ||
    cell.auth === false ||
    cell.endsAt ||
    LOGIN_WORDS.test(names) ||
    MEANS_SIGNED_OUT.test(names);
  const loaded = cell.derive === "loading" ? cell.realScreens[cell.viewportId] : undefined;
  return {
    checks: CHECKS.filter(({ id, isForModes }) => cell.checks[id] !== "off" && (!isForModes || cell.mode)).map(
      ({ id }) => id,
    ),
    exempt: cell.mask.length > 0 ? [...cell.exempt, MASKED] : cell.exempt,
    failedImages: failedAssets(session.network.log.exchanges, "image").map(({ request }) => request.url),
    expectsErrorPage: frame.status === cell.status,
    expectsRealPage: isPlainAnswer && !isForced && !MEANS_NOT_FOUND.test(names),
    expectsWorkingPage: isPlainAnswer && !isBlocked && (!isForced || MEANS_WORKING.test(cell.stateId)),
    isNamedForFailure: MEANS_FAILURE.test(names),
    forcesFailure: forcesFailure || isBlocked,
    expectsContent: !forcesFailure && !isBlocked && isAtRest && (!isForced || cell.stateId === "success"),
    signedInPlace: mayAskForLogin || !isSamePlace(session.page.url(), cell.url) ? undefined : unescape(cell.routePath),
    hasNoTrouble: answers?.isSound,
    hasOnlyRefusals: answers?.wasRefused && !answers.hasData,
    isIdle: isAtRest && !isBlocked && !MEANS_LOADING.test(cell.stateId),
    listsCovered: cell.derive !== undefined && cell.checks["state-not-shown"] !== "off",
    wordingsOnceLoaded: loaded?.texts.map(({ text }) => wordingOf(text)),
    failedAnswers: cell.mocks.filter(isFailure).flatMap(({ body = "" }) => (body.startsWith('{"') ? body : [])),
    hasActed: firstStep !== undefined || (cell.scenario !== null && !session.hasSettled),
    fullHeight: session.fullHeight,
  };
}
