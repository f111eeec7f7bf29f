// `--against` a git ref: what is seen on the base, and kept for the next scan.
import path from "node:path";
import { digestOfVariables } from "../base/checkout.js";
import { nameBase } from "../base/git.js";
import { KeptPictures, type BaseCell } from "../base/kept-pictures.js";
import { isExplored } from "../config/schema/config.js";
import { dayAt } from "../inputs/day.js";
import { MakingsReader } from "../inputs/makings.js";
import type { Cell } from "../protocol/cell.js";
import type { CapturedCell } from "../protocol/jobs.js";
import { artifactFile } from "../report/artifacts.js";
import type { ScanFilters } from "../report/filters.js";
import type { Explored } from "../report/records.js";
import { redactText } from "../report/redact.js";
import { digest } from "../shared/digest.js";
import { plural } from "../shared/plural.js";
import { stableText } from "../shared/stable-text.js";
import { unlessAborted } from "../shared/time.js";
import { ownVersion } from "../shared/version.js";
import { withBase, withJobs, type BaseRun } from "./base-app.js";
import { capture } from "./capture/capture.js";
import { FollowUps } from "./capture/follow-ups.js";
import { hasLeft, judgeOtherSide, withNeededChecks } from "./capture/other-side/judge.js";
import { discover } from "./discover/discover.js";
import type { Project } from "./input/prepare.js";
import { toRecord } from "./normalize/execution.js";
import { withoutTypedText } from "./normalize/typed-text.js";

/** What the base shows depends on these too, beside its commit. */
async function circumstancesOf({ project, base }: BaseRun): Promise<string[]> {
  return [project.recording?.digest ?? dayAt(Date.now(), undefined), await digestOfVariables(base.root)];
}

/** Without a recording, data from a server may be other data by the next scan. */
function isRepeatable({ result: { inputs = [undefined], failures } }: CapturedCell, isReplay: boolean): boolean {
  const isClosed = inputs.every(
    (each) => each?.doubts.length === 0 && each.reads.every((read) => read?.kind !== "data") && !each.interception,
  );
  return isReplay
    ? failures.every(({ code }) => /^(PAGE_ERROR|MOCK_UNUSED|STEP_FAILED|NOT_RECORDED)$/.test(code))
    : isClosed;
}

function describe(captured: CapturedCell, makings: string | undefined): BaseCell {
  const { cell, result } = withoutTypedText(captured);
  const standing = judgeOtherSide(cell, result);
  const record = toRecord(captured);
  return {
    makings,
    standing: "reason" in standing ? { ...standing, reason: redactText(standing.reason) } : standing,
    leftFor: hasLeft(cell, result) ? record.execution.url : undefined,
    record,
  };
}

/** Each with a digest of all that it is made from. */
async function findMissing(run: BaseRun, kept: KeptPictures, cells: Iterable<Cell>): Promise<Map<Cell, string>> {
  const { project, jobs } = run;
  const reader = new MakingsReader(project);
  const machine = { browser: await jobs.describeBrowser(), fonts: await jobs.describeFonts() };
  const circumstances = await circumstancesOf(run);
  const missing = new Map<Cell, string>();
  for (const own of cells) {
    const cell = withNeededChecks({ ...own, against: undefined, probeFailure: undefined, isBase: true });
    // How the new code looks is nothing to the base.
    const makings = digest(stableText([reader.of({ ...cell, realScreens: {} }, machine), circumstances]));
    if ((await kept.read(artifactFile(cell)))?.makings !== makings) missing.set(cell, makings);
  }
  return missing;
}

/** Afterwards the base has been seen for each of the cells. */
export async function captureBase(run: BaseRun, cells: Iterable<Cell>): Promise<KeptPictures> {
  const { project, base, staging, signal, onNote } = run;
  const kept = await KeptPictures.open(project.cwd, base.commit);
  const missing = await unlessAborted(signal, findMissing(run, kept, cells));
  if (missing.size === 0) return (onNote(`The pictures of ${nameBase(base)} are kept from an earlier scan.`), kept);
  onNote(`Capturing ${plural(missing.size, "cell")} of ${nameBase(base)} first…`);

  /** Gives those that gave no baseline. On a second try, only a better outcome is kept. */
  const captureOn = (side: Project, wanted: Cell[], isSecondTry: boolean): Promise<Cell[]> =>
    withJobs(run, side, async (jobs) => {
      await unlessAborted(signal, jobs.start(wanted.length));
      const failed: Cell[] = [];
      for await (const captured of capture(new FollowUps(jobs, side.config.baseURL).asRunner(), signal)(wanted)) {
        const { cell } = captured;
        const seen = describe(
          captured,
          isRepeatable(captured, side.recording !== undefined) ? missing.get(cell) : undefined,
        );
        if (seen.standing.kind !== "baseline") failed.push(cell);
        if (!isSecondTry || seen.standing.kind === "baseline")
          await kept.write(artifactFile(cell), seen, path.join(staging.otherSideFolder, artifactFile(cell)));
      }
      return failed;
    });
  await withBase(run, async (moved, withOwnRecording) => {
    const failed = await captureOn(moved, [...missing.keys()], false);
    const older = failed.length > 0 && withOwnRecording();
    if (older) await captureOn(older, failed, true);
  });
  return kept;
}

/** A dialog that no longer opens is found only there. */
export async function exploreBase(run: BaseRun, filters: ScanFilters | undefined): Promise<Explored | undefined> {
  const { project, base, signal, onNote } = run;
  const { config, start, lastScan } = project;
  if (lastScan || !config.routes.some((route) => isExplored(config, route))) return undefined;
  const kept = await KeptPictures.open(project.cwd, base.commit);
  const key = digest(
    stableText([
      ownVersion(),
      { ...config, auth: undefined, roles: undefined, workers: undefined },
      start,
      filters,
      await circumstancesOf(run),
    ]),
  );
  const known = await kept.readExplored(key);
  if (known) return known;
  onNote(`Exploring ${nameBase(base)} first…`);
  const { origin } = await withBase(run, (moved) =>
    withJobs(run, moved, (jobs) => unlessAborted(signal, discover(moved, jobs, Infinity, filters))),
  );
  await kept.writeExplored(key, origin.explored ?? {});
  return origin.explored;
}
