// The visits that a captured cell may call for, to make sure of a finding.
import type { JobRunner } from "../../engine/job-runner.js";
import type { Capture, Cell, Observation, SweptDefect } from "../../protocol/cell.js";
import type { JobResult } from "../../protocol/jobs.js";
import { appKeyOf, plainVisit, type Visit } from "../../protocol/visit.js";
import { contentWording } from "../../shared/screen.js";
import { isSamePlace, routeURL } from "../../shared/urls.js";
import { waysIn } from "../../shared/login-pages.js";
import type { CellRunner } from "./capture.js";
import { judgeFalseEmpty } from "./false-empty.js";
import { Loads } from "./sharing/loads.js";
import { asSignedOut, isLockedOut } from "./signed-out.js";
import { OutageExperiments } from "./outage/experiments.js";
import { SilenceExperiments, type Silence } from "./silence/experiments.js";

type Inputs = NonNullable<JobResult["inputs"]>;
type Judged = Silence & { used: Inputs };

const NO_SUCH_PAGE = "/statecraft-no-such-page";
const MAX_LOADS = 12;

/** As few widths as show all the defects. A layout is at its worst where a stretch begins, and has the least room. */
export function groupByWidth(defects: SweptDefect[]): [number, SweptDefect[]][] {
  const groups: [number, SweptDefect[]][] = [];
  for (const defect of defects.toSorted((a, b) => b.widths.from - a.widths.from)) {
    const group = groups.find(([width]) => width <= defect.widths.to);
    if (group) group[1].push(defect);
    else groups.push([defect.widths.from, [defect]]);
  }
  return groups.toReversed();
}

export class FollowUps {
  readonly #jobs: JobRunner;
  readonly #baseURL: string;
  readonly #loads: Loads;
  readonly #probes = new Map<string, Promise<JobResult<"probe">>>();
  readonly #silences = new Map<string, Promise<Judged>>();

  constructor(jobs: JobRunner, baseURL: string) {
    [this.#jobs, this.#baseURL, this.#loads] = [jobs, baseURL, new Loads(jobs)];
  }

  async capture(cell: Cell): Promise<JobResult<"capture">> {
    const result = await this.#loads.capture(cell);
    const { output } = result;
    if (!output || result.cannotRun) return result;
    if (isLockedOut(result) && cell.auth !== false && !(await this.#jobs.signIn(cell.auth, cell.otherSide)))
      this.#jobs.warn(waysIn(this.#baseURL));
    if (result.isSignedOut) return { ...result, output: { ...output, observations: asSignedOut(output.observations) } };
    const inputs = [...(result.inputs ?? [undefined])];
    const claims = output.observations.filter(({ holdsIfSaidWhenEmpty }) => holdsIfSaidWhenEmpty);
    const observations = [
      ...(await this.#judgeOutages(cell, output, inputs)).filter((each) => !each.mayBeTold && !claims.includes(each)),
      ...(await judgeFalseEmpty(cell, claims, (visit, key) => this.#probe(visit, key, inputs))),
      ...(await this.#judgeSilence(cell, output, inputs)),
      ...(await this.#findNotFound(cell, output.sparseContent, inputs)),
    ];
    const warnings = [...(result.warnings ?? [])];
    for (const [place, [width, defects]] of groupByWidth(output.swept ?? []).entries()) {
      const visit = { ...cell, viewport: { ...cell.viewport, width }, fullPage: false, defects };
      const again =
        place < MAX_LOADS ? await this.#jobs.run({ kind: "at-width", visit }, { mayWarmUp: false }) : undefined;
      // Steps that open a phone's drawer find nothing on a wide page, where the state does not exist.
      const isUnknown = !again?.output && !again?.failures.some(({ code }) => code === "STEP_FAILED");
      if (isUnknown)
        warnings.push(
          `The sweep saw ${defects[0]?.check} at ${width} px, and could not confirm it: ${again?.failures[0]?.message ?? `a state gets ${MAX_LOADS} more loads.`}`,
        );
      observations.push(...(again?.output ?? []));
      inputs.push(...(again?.inputs ?? []));
    }
    return { ...result, warnings, inputs, output: { ...output, observations } };
  }

  /** For a run that has nothing to note or to close around its cells. */
  asRunner(): CellRunner {
    return { workers: this.#jobs.workers, run: (cell) => this.capture(cell), close: async () => {} };
  }

  /** Where the app sends an address that it does not know. */
  async landingOfUnknown(cell: Cell): Promise<string> {
    return (await this.#visit(cell, this.#addressOf(cell, NO_SUCH_PAGE), [])).url;
  }

  async #judgeOutages(cell: Cell, { observations, outageScene }: Capture, inputs: Inputs): Promise<Observation[]> {
    const experiments = new OutageExperiments(cell, (visit, key) => this.#probe(visit, key, inputs));
    const doubtful = observations.filter(({ holdsIfLikeOutage }) => holdsIfLikeOutage);
    if (doubtful.length > 0) {
      const holds = outageScene !== undefined && (await experiments.isLikeOutage(doubtful, outageScene));
      return observations.flatMap((each) =>
        !doubtful.includes(each) ? each : holds ? { ...each, spoilsPicture: true } : [],
      );
    }
    const failed = observations.filter(({ check, failedCalls }) => failedCalls && cell.checks[check] === "by effect");
    if (!outageScene || failed.length === 0) return observations;
    const visible = await experiments.findVisible(failed, outageScene);
    return observations.map((each) =>
      failed.includes(each) ? { ...each, spoilsPicture: visible.includes(each) } : each,
    );
  }

  /** A message that one cell of a state was found to have needs no more visits in the others. */
  async #judgeSilence(cell: Cell, { observations, outageScene }: Capture, inputs: Inputs): Promise<Observation[]> {
    const suspicion = observations.find(({ mayBeTold }) => mayBeTold);
    if (!suspicion || !outageScene) return [];
    const judge = async (): Promise<Judged> => {
      const used: Inputs = [];
      const experiments = new SilenceExperiments(cell, (visit, key) => this.#probe(visit, key, used));
      return { ...(await experiments.judge({ ...suspicion, mayBeTold: undefined }, outageScene)), used };
    };
    const key = JSON.stringify([cell.url, cell.stateId, appKeyOf(cell)]);
    const earlier = this.#silences.get(key);
    const first = earlier ?? judge();
    this.#silences.set(key, first);
    const { told } = await first;
    const isSettled = !earlier || outageScene.texts.some(({ text }) => told.includes(text));
    const { finding, used } = await (isSettled ? first : judge());
    inputs.push(...used);
    return finding ? [finding] : [];
  }

  #addressOf({ routePath }: Cell, path: string): string {
    return routeURL(this.#baseURL, routePath.replace(/(#!?)\/.*|^[^#]*$/, "$1") + path);
  }

  /** An app that shows its start page for any address has no such screen. */
  async #findNotFound(cell: Cell, content: string | undefined, inputs: Inputs): Promise<Observation[]> {
    const [home, nowhere] = [this.#addressOf(cell, "/"), this.#addressOf(cell, NO_SUCH_PAGE)];
    if (!content || isSamePlace(cell.url, home)) return [];
    if (
      (await this.#wordingAt(cell, nowhere, inputs)) !== content ||
      [content, undefined].includes(await this.#wordingAt(cell, home, inputs))
    )
      return [];
    return [
      {
        check: "not-found",
        spoilsPicture: true,
        message:
          'The page answered 200, and shows the same as an address that cannot exist: the app\'s "not found" screen.',
      },
    ];
  }

  async #wordingAt(cell: Cell, url: string, inputs: Inputs): Promise<string | undefined> {
    const probe = await this.#visit(cell, url, inputs);
    return probe.output && (contentWording(probe.output.screen, probe.url) ?? "");
  }

  /** Once a scan for each login and viewport. */
  #visit(cell: Cell, url: string, inputs: Inputs): Promise<JobResult<"probe">> {
    return this.#probe({ ...plainVisit(cell), url }, [url, cell.auth, cell.viewportId], inputs);
  }

  async #probe(visit: Visit, key: unknown, inputs: Inputs): Promise<JobResult<"probe">> {
    const name = JSON.stringify([key, appKeyOf(visit)]);
    const probing =
      this.#probes.get(name) ??
      this.#jobs.run({ kind: "probe", visit: { ...visit, readsSitemap: false } }, { mayWarmUp: false });
    this.#probes.set(name, probing);
    const probe = await probing;
    inputs.push(...(probe.inputs ?? [undefined]));
    return probe;
  }
}
