// Pure: what a cell has lost and gained since the last scan. Findings are told apart as a scan tells known from new.
import { CHECKS_ACROSS_CELLS } from "../../workers/checks/registry.js";
import { asKnown } from "../pipeline/normalize/other-side.js";
import { bugsOf, ownFailures } from "../report/causes/symptoms.js";
import type { Known } from "../report/known/entries.js";
import { couldShow } from "../report/known/fixed.js";
import { knownFindings, pairFindings } from "../report/known/match.js";
import type { CellRecord } from "../report/records.js";
import type { Failure, Finding } from "../report/schema.js";

export interface NewsItem {
  status: "fixed" | "new" | "known";
  label: string;
  message: string;
}

/** A cell, with the findings that were accepted when it was scanned. */
export interface Look {
  record: CellRecord;
  known: Known | undefined;
}

/** For each mark of a finding now, the finding that it was before. */
function predecessorsOf(before: Look, after: Look): [now: Finding, was: Finding | undefined][] {
  const old = pairFindings(before.record, before.known);
  // Its keys are in the order of the marks.
  const earlier = asKnown(before.record);
  const keys = Object.keys(earlier);
  const entries = pairFindings(after.record, after.known).map(({ key }) => key);
  return pairFindings(after.record, earlier).map(({ finding, key = "" }, index) => {
    const ofSameEntry = old.find((each) => each.key !== undefined && each.key === entries[index]);
    return [finding, (ofSameEntry ?? old[keys.indexOf(key)])?.finding];
  });
}

function findingNews(before: Look | undefined, after: Look): [NewsItem["status"], Finding][] {
  const { findings } = after.record.execution;
  const known = knownFindings(after.record, after.known);
  if (!before) return findings.filter((finding) => !known.has(finding)).map((finding) => ["new", finding]);
  const wasKnown = knownFindings(before.record, before.known);
  const pairs = predecessorsOf(before, after);
  const fixed = before.record.execution.findings.filter(
    (finding) =>
      !pairs.some(([, was]) => was === finding) && couldShow(after.record, finding.check, finding.widths !== undefined),
  );
  // One that was known and has outgrown its entry is new as well.
  const gained = findings.filter((finding) =>
    pairs.some(([now, was]) => now === finding && (!was || (wasKnown.has(was) && !known.has(now)))),
  );
  return [
    ...fixed.map((finding): [NewsItem["status"], Finding] => ["fixed", finding]),
    ...gained.map((finding): [NewsItem["status"], Finding] => [known.has(finding) ? "known" : "new", finding]),
  ];
}

/** An assertion is known along with the finding that it is a symptom of. */
function isKnownFailure({ record, known = {} }: Look, { message }: Failure): boolean {
  const accepted = pairFindings(record, known).flatMap(({ key = "", isExcused }) =>
    isExcused ? (known[key]?.assertions?.split(" ") ?? []) : [],
  );
  const ids = [...accepted, ...(record.traits.otherSide?.shared ?? [])];
  return bugsOf(record).some((bug) => bug.some((symptom) => symptom.message === message && ids.includes(symptom.id)));
}

function failureNews(before: Look | undefined, after: Look): [NewsItem["status"], Failure][] {
  const [old = [], now = []] = [before, after].map((look) => look && ownFailures(look.record.execution));
  const keyOf = ({ code, message }: Failure): string => `${code} ${message.replace(/\d+/g, "")}`;
  const notIn = (others: Failure[], failure: Failure): boolean => !others.map(keyOf).includes(keyOf(failure));
  // A cell with no picture has mended nothing.
  const wasChecked = now.every(({ code }) => /^(ASSERTION|CHECK|VISUAL|PAGE|CONSOLE|FAILED)_/.test(code));
  const fixed = old.filter((failure) => wasChecked && notIn(now, failure));
  const gained = now.filter((failure) => notIn(old, failure) && (before || !isKnownFailure(after, failure)));
  return [
    ...fixed.map((failure): [NewsItem["status"], Failure] => ["fixed", failure]),
    ...gained.map((failure): [NewsItem["status"], Failure] => [
      isKnownFailure(after, failure) ? "known" : "new",
      failure,
    ]),
  ];
}

/** Findings that compare cells are there only once the record `isFinal`. */
export function newsOf(before: Look | undefined, after: Look, isFinal: boolean): NewsItem[] {
  const isDecided = ({ check }: Finding): boolean => isFinal || !CHECKS_ACROSS_CELLS.some(({ id }) => id === check);
  return [
    ...failureNews(before, after).map(([status, { code, message }]) => ({ status, label: code, message })),
    ...findingNews(before, after).flatMap(([status, finding]) =>
      isDecided(finding) ? { status, label: finding.check, message: finding.message } : [],
    ),
  ].toSorted((a, b) => Number(b.status === "fixed") - Number(a.status === "fixed"));
}
