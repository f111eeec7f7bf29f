import type { Against } from "../../protocol/cell.js";
import { StatecraftError } from "../../shared/errors.js";
import { routeURL } from "../../shared/urls.js";
import type { Project } from "./prepare.js";

/** After discovery, which finds a Storybook's folder. A path in --against stands for the path of a typed URL. */
export function resolveAgainst({
  against,
  base,
  config,
  start,
}: Pick<Project, "config"> & Partial<Pick<Project, "against" | "base" | "start">>): Against | undefined {
  if (base) return { baseURL: config.baseURL, ownURL: config.baseURL, commit: base.commit };
  if (against === undefined) return undefined;
  const isPaired = start && !config.isStorybook && new URL(against).pathname !== "/";
  const ownURL = routeURL(config.baseURL, isPaired ? start.path.replace(/[?#].*/, "") : "").replace(/\/$/, "");
  if (ownURL !== routeURL(against, "").replace(/\/$/, "")) return { baseURL: against, ownURL };
  throw new StatecraftError(
    "USAGE",
    `--against names the address that is scanned, ${ownURL} , so all would match.`,
    "Name another deployment.",
  );
}
