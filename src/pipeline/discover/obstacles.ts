// Pure: tells a state that does not apply from one that the probes could not get far enough to see.
import { LIMITS } from "../../shared/limits.js";
import { isSamePlace, originOf } from "../../shared/urls.js";
import { pathOf } from "./links.js";
import type { ProbeResult } from "./prober.js";

const EXCLUDE_HINT = "If the page does without it, add it to data.exclude.";

/** Why none of the page's derived states can be trusted, whatever else the probes saw. */
export function findOutage(results: ProbeResult[]): string | undefined {
  const failed = results.find(({ output }) => !output);
  if (failed) return `The page could not be probed: ${failed.failures[0]?.message}`;
  const status = results.map(({ diagnostics }) => diagnostics.navigationStatus ?? 0).find((code) => code >= 500);
  if (status) return `The page answered ${status} when it was probed, so this state could not be reached.`;
  const data = results.flatMap(({ output }) => output?.requests ?? []).filter(({ role }) => role === "data");
  // Once the page has data, another origin that fails is taken for a third party's.
  const origins = new Set([...results, ...data].map(({ url }) => originOf(url)));
  const trouble = results
    .flatMap(({ output }) => output?.troubles ?? [])
    .find(({ isData, origin }) => isData && (data.length === 0 || origins.has(origin)));
  return (
    trouble && `${trouble.description} when the page was probed, so this state could not be reached. ${EXCLUDE_HINT}`
  );
}

/** `mayBeAnyPage` is for a discovered route, where a login page or a refusal is no surprise. */
function doubtsAbout(
  { output, failures, url }: ProbeResult,
  requestedURL: string,
  mayBeAnyPage: boolean,
): (string | false | undefined)[] {
  const { troubles = [], requests = [], hookProblem, asksForPassword } = output ?? {};
  const tooLarge = requests.find(({ isTooLarge }) => isTooLarge);
  const refused = requests.find(({ refusedWith, role }) => refusedWith && role !== "session");
  const pageError = failures.find(({ code }) => code === "PAGE_ERROR");
  const ofAnyPage = [
    troubles[0] && `${troubles[0].description}. ${EXCLUDE_HINT}`,
    tooLarge &&
      `the answer of ${tooLarge.url} is over the limit of ${LIMITS.dataFileBytes} bytes, or could not be read.`,
    hookProblem && `its afterNavigate hook failed with the real data: ${hookProblem}`,
  ];
  if (mayBeAnyPage) return ofAnyPage;
  return [
    ...ofAnyPage,
    refused && `${refused.method} ${refused.url} answered ${refused.refusedWith}. Check the login.`,
    asksForPassword &&
      !isSamePlace(url, requestedURL) &&
      `the page led to a login page, ${pathOf(url)} . Check the login.`,
    pageError && `the page threw ${pageError.message}`,
  ];
}

/** Why a state that seems not to apply may apply all the same. */
export function findDoubt(results: ProbeResult[], requestedURL: string, mayBeAnyPage: boolean): string | undefined {
  const doubt = results.flatMap((result) => doubtsAbout(result, requestedURL, mayBeAnyPage)).find(Boolean);
  return doubt ? `Probing could not tell whether this state applies: ${doubt}` : undefined;
}
