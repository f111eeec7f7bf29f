import { countCells } from "../../../config/matrix.js";
import type { Config } from "../../../config/schema/config.js";
import type { StoryRef } from "../../../protocol/stories.js";
import { plainVisit, type Visit } from "../../../protocol/visit.js";
import { redactText } from "../../../report/redact.js";
import { StatecraftError } from "../../../shared/errors.js";
import { LIMITS } from "../../../shared/limits.js";
import { routeURL } from "../../../shared/urls.js";
import type { Project } from "../../input/prepare.js";
import { visitsOf } from "../../input/visits.js";
import type { DiscoveryJobs } from "../probing/prober.js";
import type { FoundRoutes } from "../routes/find-routes.js";
import { leaveOutRef, storyRoutes } from "./story-routes.js";

/** The address in the browser's bar may name a story, or one of Storybook's two pages. */
function folderOf({ config, start }: Project): string {
  const url = new URL(config.baseURL);
  const { pathname } = new URL(routeURL(config.baseURL, start?.path ?? ""));
  url.pathname = pathname.replace(/\/((index|iframe)\.html|iframe)?$|(?<!\/)$/, "/");
  return url.href;
}

function assertFits(config: Config, folder: string, refs: StoryRef[] = []): void {
  const cells = countCells(config);
  if (cells === 0)
    throw new StatecraftError(
      "NO_CELLS",
      `The Storybook at ${folder} has no story to test.`,
      refs
        .map(leaveOutRef)
        .map(({ path, reason }) => `${path}: ${reason}`)
        .join("\n") || 'Add one, or remove a "!test" tag.',
    );
  if (cells > LIMITS.cells) {
    const message = `The Storybook at ${folder} makes ${cells} cells, and the limit is ${LIMITS.cells}.`;
    throw new StatecraftError("CONFIG_INVALID", message, "Give the config fewer viewports or themes.");
  }
}

/** Gives nothing if a URL turns out to be no Storybook. */
export async function findStories(
  project: Project,
  jobs: DiscoveryJobs,
): Promise<(Omit<FoundRoutes, "routes"> & { config: Config }) | undefined> {
  const there = { ...project.config, baseURL: folderOf(project), isStorybook: true };
  const folder = routeURL(there.baseURL, "");
  const state = { id: "index" };
  const [visit] = visitsOf({ ...project, config: there }, { id: "storybook", path: "/", states: [state] }, state);
  const { output, failures } = await jobs.run(
    { kind: "story-index", visit: { ...plainVisit(visit as Visit), mocks: [] } },
    { mayWarmUp: false },
  );
  const problem = failures.find(({ code }) => code === "NAVIGATION_FAILED")?.message ?? "";
  // A running Storybook answers so while it cannot read a file of stories.
  if (!output && !project.config.isStorybook && !/Unable to index/.test(problem)) return undefined;
  if (!output) {
    const message = redactText(`No index of a Storybook could be read at ${folder}index.json . ${problem}`.trim());
    throw new StatecraftError(
      "DISCOVERY_FAILED",
      message,
      "Check that Storybook 7 or later is at that address, and shows its stories.",
    );
  }
  const { routes, leftOut, warnings } = storyRoutes(output, there, project.start?.maxRoutes);
  const config = { ...there, routes };
  assertFits(config, folder, output.refs);
  if (!output.refs)
    warnings.push(`${folder} could not be read, so any Storybooks that it is composed of are not listed.`);
  if (config.explore) warnings.push("Stories are not explored. Give a story a play function, or steps in the config.");
  return { config, leftOut, warnings };
}
