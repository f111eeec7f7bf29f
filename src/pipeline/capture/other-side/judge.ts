// Pure: whether what the other deployment showed can be a baseline.
import { CHECKS } from "../../../../workers/checks/registry.js";
import type { Cell } from "../../../protocol/cell.js";
import type { JobResult } from "../../../protocol/jobs.js";
import { isSamePlace, pathOf, withoutQuery } from "../../../shared/urls.js";

type Result = JobResult<"capture">;

export type Standing = { kind: "baseline" } | { kind: "lacks" | "fails"; reason: string };

const NOT_THERE = [404, 410];
/** On a page that works, these mean that it has no such control, request or story. */
const LACKS = /^(STEP_FAILED|MOCK_UNUSED)|^STORY_FAILED .*Couldn't find story matching/;

const NEEDED_CHECKS = Object.fromEntries(
  CHECKS.flatMap(({ id, defaultLevel, isNeededOnOtherSide }) =>
    isNeededOnOtherSide ? [[id, defaultLevel] as const] : [],
  ),
);

/** Those that say whether a picture can be a baseline run there, whatever the config says. */
export function withNeededChecks(cell: Cell): Cell {
  return { ...cell, checks: { ...cell.checks, ...(!cell.story && NEEDED_CHECKS) } };
}

function findingOf({ output }: Result, ...checks: string[]): string | undefined {
  return output?.observations.find(({ check }) => checks.includes(check))?.message;
}

/** `cell` is as the other side was asked for it. */
export function judgeOtherSide(cell: Cell, result: Result): Standing {
  const { failures, output, diagnostics } = result;
  const status = diagnostics.navigationStatus ?? 0;
  if (status >= 400 && status !== cell.status)
    return { kind: NOT_THERE.includes(status) && !cell.story ? "lacks" : "fails", reason: `It answered ${status}.` };
  if (result.isSignedOut) return { kind: "fails", reason: "The login did not hold there." };
  const missing =
    findingOf(result, "not-found") ?? failures.find(({ code, message }) => LACKS.test(`${code} ${message}`))?.message;
  const broken = failures.find(({ code, message }) => !LACKS.test(`${code} ${message}`))?.message;
  // A story may fail its own requests, and Storybook logs an error for one that it does not have.
  const outage = missing
    ? output?.outage
    : output?.observations.find((each) => each.failedCalls && each.spoilsPicture)?.message;
  const trouble = cell.story ? !missing && broken : (broken ?? outage);
  if (trouble) return { kind: "fails", reason: trouble };
  if (missing) return { kind: "lacks", reason: missing };
  return output?.hasScreenshot ? { kind: "baseline" } : { kind: "fails", reason: "It gave no picture." };
}

export function hasLeft(cell: Cell, result: Result): boolean {
  const wasChecked = result.output?.hasScreenshot && result.failures.length === 0;
  return wasChecked ? findingOf(result, "redirected") !== undefined : !isSamePlace(result.url, cell.url);
}

/**
 * For a page that only the other side leaves. That side lacks it only if it went where the app sends an address that it
 * does not know: to one of `landings`. Any other place may be a login, whatever it is called.
 */
export function judgeDetour(result: Result, landings: string[]): Standing {
  const isLogin = result.output?.observations.some(({ spoilsPicture }) => spoilsPicture);
  const isLanding = landings.some((landing) => isSamePlace(landing, result.url));
  const reason = `It went to ${withoutQuery(pathOf(result.url))} instead.`;
  return { kind: isLanding && !isLogin ? "lacks" : "fails", reason };
}
