// The visits that a captured cell may call for, to make sure of a finding.
import type { JobRunner } from "../../engine/job-runner.js";
import type { Cell, Observation, SweptDefect } from "../../protocol/cell.js";
import type { JobResult } from "../../protocol/jobs.js";
import { plainVisit } from "../../protocol/visit.js";
import { contentWording } from "../../shared/screen.js";
import { isSamePlace, routeURL } from "../../shared/urls.js";

type Inputs = NonNullable<JobResult["inputs"]>;

const NO_SUCH_PAGE = "/statecraft-no-such-page";
const MAX_LOADS = 3;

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
  readonly #probes = new Map<string, Promise<JobResult<"probe">>>();

  constructor(jobs: JobRunner, baseURL: string) {
    [this.#jobs, this.#baseURL] = [jobs, baseURL];
  }

  async capture(cell: Cell): Promise<JobResult<"capture">> {
    const result = await this.#jobs.run({ kind: "capture", visit: cell });
    const { output } = result;
    if (!output) return result;
    const inputs = [...(result.inputs ?? [undefined])];
    const observations = [...output.observations, ...(await this.#findNotFound(cell, output.sparseContent, inputs))];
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

  /** An app that shows its start page for any address has no such screen. */
  async #findNotFound(cell: Cell, content: string | undefined, inputs: Inputs): Promise<Observation[]> {
    const start = cell.routePath.replace(/(#!?)\/.*|^[^#]*$/, "$1");
    const [home, nowhere] = ["/", NO_SUCH_PAGE].map((path) => routeURL(this.#baseURL, start + path)) as [
      string,
      string,
    ];
    if (!content || isSamePlace(cell.url, home)) return [];
    if (
      (await this.#wordingAt(cell, nowhere, inputs)) !== content ||
      [content, undefined].includes(await this.#wordingAt(cell, home, inputs))
    )
      return [];
    return [
      {
        check: "not-found",
        message:
          'The page answered 200, and shows the same as an address that cannot exist: the app\'s "not found" screen.',
      },
    ];
  }

  /** Once a scan for each login and viewport. */
  async #wordingAt(cell: Cell, url: string, inputs: Inputs): Promise<string | undefined> {
    const key = JSON.stringify([url, cell.auth, cell.viewportId]);
    const visit = { ...plainVisit(cell), url, readsSitemap: false };
    const probing = this.#probes.get(key) ?? this.#jobs.run({ kind: "probe", visit }, { mayWarmUp: false });
    this.#probes.set(key, probing);
    const probe = await probing;
    inputs.push(...(probe.inputs ?? [undefined]));
    return probe.output && (contentWording(probe.output.screen, probe.url) ?? "");
  }
}
