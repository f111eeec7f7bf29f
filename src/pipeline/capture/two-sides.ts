// Captures a cell on another deployment first, and then here with that picture as its baseline.
import path from "node:path";
import type { JobRunner } from "../../engine/job-runner.js";
import type { Against, Cell } from "../../protocol/cell.js";
import type { JobResult } from "../../protocol/jobs.js";
import { artifactFile } from "../../report/artifacts.js";
import { isSamePlace, routeURL } from "../../shared/urls.js";
import { FollowUps } from "./follow-ups.js";
import { captureWithBaseline } from "./with-baseline.js";
import { hasLeft, judgeDetour, judgeOtherSide, withNeededChecks, type Standing } from "./other-side/judge.js";
import { mirror, otherRoot } from "./other-side/mirror.js";

type Result = JobResult<"capture">;

/** So that a finding which names an address reads the same on both sides. */
function asIfOwn({ output, ...result }: Result, against: Against): Result {
  const observations = output?.observations.map((observation) => ({
    ...observation,
    message: observation.message.replaceAll(otherRoot(against), () => against.ownURL),
  }));
  return { ...result, output: output && observations && { ...output, observations } };
}

export class TwoSides {
  readonly #jobs: JobRunner;
  readonly #against: Against;
  readonly #folder: string;
  readonly #here: FollowUps;
  readonly #there: FollowUps;

  constructor(jobs: JobRunner, against: Against, folder: string, here: FollowUps) {
    [this.#jobs, this.#against, this.#folder, this.#here] = [jobs, against, folder, here];
    this.#there = new FollowUps(jobs, against.baseURL);
  }

  async capture(cell: Cell): Promise<Result> {
    const root = otherRoot(this.#against);
    const mirrored = mirror({ ...cell, against: this.#against });
    const withheld = Object.keys(cell.context.extraHTTPHeaders ?? {}).filter(
      (name) => !mirrored.context.extraHTTPHeaders?.[name],
    );
    if (withheld.length > 0)
      this.#jobs.warn(`Not sent to ${root} , since they may be credentials: the headers ${withheld.join(", ")}.`);
    const other = await this.#there.capture(withNeededChecks(mirrored));
    let standing = judgeOtherSide(mirrored, other);
    if (standing.kind === "lacks" && hasLeft(mirrored, other)) standing = await this.#judgeDetour(cell, other);
    let own = await this.#captureHere(cell, standing, other);
    const hasStayed =
      isSamePlace(own.url, cell.url) ||
      (cell.steps.length > 0 && !own.output?.observations.some(({ check }) => check === "redirected"));
    if (standing.kind === "baseline" && hasStayed && hasLeft(mirrored, other)) {
      standing = await this.#judgeDetour(cell, other);
      own = await this.#captureHere({ ...cell, isSecondLook: false }, standing, other);
    }
    const result = { ...own, otherSide: asIfOwn(other, this.#against) };
    const blocked = (other.blockedWrites ?? []).slice(0, 3).join(" , ");
    const keptBack =
      blocked &&
      `${blocked} was kept from the other side, which may be why. If that only reads, add it to data.include.`;
    if (standing.kind === "fails") {
      const message =
        `Nothing was compared, since ${root} failed. ${standing.reason.replaceAll(mirrored.url, "the page")} ${keptBack}`.trim();
      return { ...result, failures: [...own.failures, { code: "OTHER_SIDE_FAILED", message }] };
    }
    const borrowed = [...(other.recalled ?? []), ...(other.guessed ?? [])].slice(0, 3);
    const notes = [
      borrowed.length > 0 &&
        `${borrowed.join(" , ")} was kept from the other side, and got this side's answer there. If that only reads, add it to data.include.`,
      standing.kind === "lacks" && `It is new, since ${root} lacks it. ${standing.reason}`,
      own.output?.visual?.diffPath && keptBack !== "" && `It differs. ${keptBack}`,
    ];
    return { ...result, warnings: [...(own.warnings ?? []), ...notes.filter((note) => typeof note === "string")] };
  }

  async #judgeDetour(cell: Cell, other: Result): Promise<Standing> {
    const { baseURL, ownURL } = this.#against;
    const landing = (await this.#here.landingOfUnknown(cell)).replace(routeURL(ownURL, "/"), () =>
      routeURL(baseURL, "/"),
    );
    return judgeDetour(other, [routeURL(baseURL, "/"), landing]);
  }

  #captureHere(cell: Cell, { kind }: Standing, { output }: Result): Promise<Result> {
    return captureWithBaseline(this.#here, cell, kind, {
      file: path.join(this.#folder, artifactFile(cell)),
      texts: output?.texts,
    });
  }
}
