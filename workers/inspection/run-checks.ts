import type { Capture, Cell, Observation } from "../../src/protocol/cell.js";
import type { OutageScene } from "../../src/protocol/outage.js";
import { packTexts } from "../../src/report/picture-texts.js";
import { redactSecrets } from "../../src/report/redact.js";
import { groupBy } from "../../src/shared/group-by.js";
import { contentWording } from "../../src/shared/screen.js";
import { isSamePlace } from "../../src/shared/urls.js";
import { withoutHostAndIds } from "../common/subjects.js";
import type { VisitFacts } from "../checks/check.js";
import { checkOf, CHECKS } from "../checks/registry.js";
import type { InspectionSettings } from "../common/inspection.js";
import { splitRequest } from "../mocks/codecs/all.js";
import {
  findDoubtful,
  findFailed,
  findUnanswered,
  readAnswers,
  type Answers,
  type Outage,
} from "../network/outages.js";
import type { Session } from "../session/session.js";
import type { RunningJob } from "../thread/running-job.js";
import { blockedActions } from "./blocked-writes.js";
import { confirmAll } from "./confirm.js";
import { takeFingerprint } from "./fingerprint.js";
import { inspectFrames, inspectPage } from "./inspect-page.js";
import { Pixels } from "./pixels.js";
import { failedRequestOf, inspectionSettings } from "./settings.js";
import { sightsRefuter } from "./sight.js";
import { shootUnforced } from "./unforced.js";

/** A "not found" screen, or a page that only tells of an outage, has no more to say than this. */
const SPARSE_TEXTS = 8;

export function observeVisit({ checks: levels }: Cell, facts: VisitFacts): Observation[] {
  return CHECKS.flatMap((check) => {
    const remarks = levels[check.id] === "off" ? [] : (check.afterVisit?.(facts) ?? []);
    return [remarks].flat().map((remark) => ({ check: check.id, ...remark }));
  });
}

function listForced({ mocks }: Session): OutageScene["forced"] {
  return [...mocks.unrecovered.values()].map((request) => ({
    origin: new URL(request.url).origin,
    isRead: splitRequest(request).calls.every(({ access }) => access === "read"),
  }));
}

function withoutYielded(observations: Observation[]): Observation[] {
  const hasFinding = (id: string): boolean => observations.some(({ check }) => check === id);
  return observations.filter(({ check }) => !checkOf(check)?.yieldsTo?.some(hasFinding));
}

/** One for each address, whatever its query and ids. */
function describeOutages(outages: Outage[]): NonNullable<VisitFacts["pictured"]>["outages"] {
  const alike = groupBy(outages, ({ description }) => withoutHostAndIds(description));
  return Array.from(alike.values()).flatMap((same) => {
    const calls = same.map(({ request: { method, url }, operation, isOnServer }) => ({
      method,
      url,
      operation,
      isOnServer,
    }));
    return same[0] ? { description: same[0].description, calls } : [];
  });
}

async function factsOf(
  session: Session,
  run: RunningJob<Cell>,
  { failedInside, wasRefused }: Answers,
  { forcesFailure = false, expectsRealPage }: InspectionSettings,
  isSparse: boolean,
): Promise<VisitFacts> {
  const { page, frame, server, network, isExcused, requests, diagnostics, firstStep, runtime } = session;
  const { task, notes } = run;
  const { url: requestedURL, endsAt, status } = task.visit;
  const url = firstStep?.url ?? page.url();
  const failed = [
    ...findFailed(network.log.exchanges, isExcused),
    ...failedInside,
    ...findUnanswered(notes.unsettled ? requests.open : [], isExcused),
  ];
  const doubtful =
    expectsRealPage && isSparse && failed.length === 0 ? findDoubtful(network.log.exchanges, isExcused) : [];
  return {
    unsettled: notes.unsettled,
    blockedWrites: blockedActions(run),
    pictured: {
      requestedURL,
      url,
      endsAt,
      status: frame.status,
      expectedStatus: status,
      hasForcedServerFailure: server?.hasForcedFailure ?? false,
      forcesFailure,
      failedRequest: failedRequestOf(session, run),
      wasRefused,
      asksForPassword: !isSamePlace(url, requestedURL) && (await runtime.call("readScreen")).asksForPassword,
      dialogs: diagnostics.dialogs,
      outages: [
        ...describeOutages(failed),
        ...describeOutages(doubtful).map((each) => ({ ...each, isDoubtful: true })),
      ],
    },
  };
}

/** Looks for defects once the picture is taken. It takes the masks off, and changes nothing else in the page. */
export async function runChecks(
  session: Session,
  run: RunningJob<Cell>,
  png: Buffer,
  takeAgain: () => Promise<Buffer>,
): Promise<Pick<Capture, "observations" | "fingerprint" | "sparseContent" | "texts" | "outageScene">> {
  const cell = run.task.visit;
  const { runtime, driver, page } = session;
  const unmask = async (): Promise<unknown> => cell.mask.length > 0 && runtime.call("unmask");
  if (CHECKS.every(({ id }) => cell.checks[id] === "off")) return unmask().then(() => ({ observations: [] }));
  const answers = await readAnswers(session.network.log.exchanges, session.isExcused);
  const settings = inspectionSettings(session, run, answers);
  const inspection = await inspectPage(driver, settings);
  if (page.frames().length > 1) await inspectFrames(driver, settings, inspection);
  for (const message of inspection.crashes) run.fail({ code: "CHECK_FAILED", message });
  const pixels = new Pixels(png, cell.viewport.width);
  const facts = await factsOf(session, run, answers, settings, inspection.contentTexts <= SPARSE_TEXTS);
  const shoot = async (): Promise<Pixels> => new Pixels(await takeAgain(), cell.viewport.width);
  const refute = sightsRefuter(driver, shoot);
  const observations = withoutYielded([
    ...observeVisit(cell, facts),
    ...(await confirmAll(inspection, pixels, refute, () => shootUnforced(page, shoot))),
  ]);
  await unmask();
  const found = observations.flatMap(({ check }) => checkOf(check) ?? []);
  const mayBeNotFound =
    settings.expectsRealPage &&
    cell.checks["not-found"] !== "off" &&
    inspection.contentTexts <= SPARSE_TEXTS &&
    !found.some(({ gravity }) => gravity === "loses the page");
  const hasOutage = observations.some(({ failedCalls, mayBeTold }) => failedCalls ?? mayBeTold);
  const screen = mayBeNotFound || hasOutage ? await runtime.call("readScreen") : undefined;
  const isComparable = !found.some(({ makesPicturesAlike }) => makesPicturesAlike);
  return {
    observations,
    sparseContent: mayBeNotFound && screen ? contentWording(screen, page.url()) : undefined,
    outageScene: hasOutage && screen ? { ...screen, hasData: answers.hasData, forced: listForced(session) } : undefined,
    texts: packTexts(inspection.texts.map(([wording, ...place]) => [redactSecrets(wording), ...place])),
    fingerprint: isComparable ? await takeFingerprint(session, cell, inspection, pixels, refute) : undefined,
  };
}
