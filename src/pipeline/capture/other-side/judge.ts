// Pure: whether what the other deployment showed can be a baseline.
import type { Cell } from "../../../protocol/cell.js";
import type { JobResult } from "../../../protocol/jobs.js";
import { isSamePlace, pathOf, withoutQuery } from "../../../shared/urls.js";

type Result = JobResult<"capture">;

export type Standing = { kind: "baseline" } | { kind: "lacks" | "fails"; reason: string };

const NOT_THERE = [404, 410];
/** On a page that works, these mean that it has no such control, request or story. */
const LACKS = /^(STEP_FAILED|MOCK_UNUSED)|^STORY_FAILED .*Couldn't find story matching/;
const LOGIN_PAGE = /log-?[io]n|sign-?[io]n|auth|sso/i;

function findingOf({ output }: Result, ...checks: string[]): string | undefined {
  return output?.observations.find(({ check }) => checks.includes(check))?.message;
}

/** `cell` is as the other side was asked for it. */
export function judgeOtherSide(cell: Cell, result: Result): Standing {
  const { failures, output, diagnostics } = result;
  const status = diagnostics.navigationStatus ?? 0;
  if (status >= 400 && status !== cell.status)
    return { kind: NOT_THERE.includes(status) && !cell.story ? "lacks" : "fails", reason: `It answered ${status}.` };
  const missing =
    findingOf(result, "not-found") ?? failures.find(({ code, message }) => LACKS.test(`${code} ${message}`))?.message;
  const broken = failures.find(({ code, message }) => !LACKS.test(`${code} ${message}`))?.message;
  // A story may fail its own requests, and Storybook logs an error for one that it does not have.
  const trouble = cell.story ? !missing && broken : (broken ?? output?.outage ?? findingOf(result, "data-failed"));
  if (trouble) return { kind: "fails", reason: trouble };
  if (missing) return judgeDetour(cell, result) ?? { kind: "lacks", reason: missing };
  return output?.hasScreenshot ? { kind: "baseline" } : { kind: "fails", reason: "It gave no picture." };
}

/** For a page that only the other side leaves. An app sends an address that it does not know to its start page. */
export function judgeDetour(cell: Cell, result: Result): Standing | undefined {
  const hasLeft =
    result.output?.hasScreenshot && result.failures.length === 0
      ? findingOf(result, "redirected")
      : !isSamePlace(result.url, cell.url);
  if (!hasLeft) return undefined;
  const place = withoutQuery(pathOf(result.url));
  return { kind: LOGIN_PAGE.test(place) ? "fails" : "lacks", reason: `It went to ${place} instead.` };
}
