// Pure: tells a state that does not apply from one that the probes could not get far enough to see.
import type { Probe } from "../../../protocol/probe.js";
import { LIMITS } from "../../../shared/limits.js";
import { isSamePlace, originOf, pathOf } from "../../../shared/urls.js";
import type { ProbeResult } from "../probing/prober.js";
import type { Findings } from "./investigate.js";

const EXCLUDE_HINT = "If the page does without it, add it to data.exclude.";

/** Leaves out what fails on every route at a third party, such as a check for updates. */
function troublesOf({ output, url }: ProbeResult, { pages }: Findings): Probe["troubles"] {
  return (output?.troubles ?? []).filter(
    ({ origin, description }) =>
      origin === originOf(url) || !pages.hasEverywhere(description) || !pages.getsDataElsewhere(origin),
  );
}

/** Why none of the page's derived states can be trusted, whatever else the probes saw. */
export function findOutage(findings: Findings): string | undefined {
  const { results, calls, pages } = findings;
  const failed = results.find(({ output }) => !output);
  if (failed) return `The page could not be probed: ${failed.failures[0]?.message}`;
  const status = results.map(({ diagnostics }) => diagnostics.navigationStatus ?? 0).find((code) => code >= 500);
  if (status) return `The page answered ${status} when it was probed, so this state could not be reached.`;
  const data = calls.filter(({ role }) => role === "data");
  // Once the page has data, what fails on another origin is a third party's, and what fails on every route the shell's.
  const origins = new Set([...results, ...data].map(({ url }) => originOf(url)));
  const trouble = results
    .flatMap((result) => troublesOf(result, findings))
    .filter(({ mayBeData }) => mayBeData)
    .find(
      ({ origin, description, isSteady }) =>
        data.length === 0 || (!isSteady && origins.has(origin) && !pages.hasEverywhere(description)),
    );
  return (
    trouble && `${trouble.description} when the page was probed, so this state could not be reached. ${EXCLUDE_HINT}`
  );
}

/** `mayBeAnyPage` is for a discovered route, where a login page or a refusal is no surprise. */
function doubtsAbout(
  { output, failures, url }: ProbeResult,
  troubles: Probe["troubles"],
  requestedURL: string,
  mayBeAnyPage: boolean,
): (string | false | undefined)[] {
  const { calls = [], hookProblem, screen } = output ?? {};
  const trouble = troubles.find(({ isSteady }) => !isSteady);
  const tooLarge = calls.find(({ isTooLarge }) => isTooLarge);
  const refused = calls.find(
    ({ status, namedLike }) => (status === 401 || status === 403) && namedLike !== "a session",
  );
  const pageError = failures.find(({ code }) => code === "PAGE_ERROR");
  const ofAnyPage = [
    trouble && `${trouble.description}. ${EXCLUDE_HINT}`,
    tooLarge &&
      `the answer of ${tooLarge.url} is over the limit of ${LIMITS.dataFileBytes} bytes, or could not be read.`,
    hookProblem,
  ];
  if (mayBeAnyPage) return ofAnyPage;
  return [
    ...ofAnyPage,
    refused && `${refused.method} ${refused.url} answered ${refused.status}. Check the login.`,
    screen?.asksForPassword &&
      !isSamePlace(url, requestedURL) &&
      `the page led to a login page, ${pathOf(url)} . Check the login.`,
    pageError && `the page threw ${pageError.message}`,
  ];
}

/** Why a state that seems not to apply may apply all the same. */
export function findDoubt(findings: Findings, requestedURL: string, mayBeAnyPage: boolean): string | undefined {
  const doubt = findings.results
    .flatMap((result) => doubtsAbout(result, troublesOf(result, findings), requestedURL, mayBeAnyPage))
    .find(Boolean);
  return doubt ? `Probing could not tell whether this state applies: ${doubt}` : undefined;
}
