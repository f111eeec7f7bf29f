// Pure: makes a route of each component in a Storybook's index, and a state of each story.
import { createHash } from "node:crypto";
import * as v from "valibot";
import type { Config, Route, State } from "../../../config/schema/config.js";
import { idSchema } from "../../../config/schema/fields.js";
import type { IndexEntry, StoryIndex, StoryRef } from "../../../protocol/stories.js";
import { scanURLCommand } from "../../../report/commands.js";
import { pastRouteLimit } from "../../../report/notes.js";
import { redactText } from "../../../report/redact.js";
import { StatecraftError } from "../../../shared/errors.js";
import { groupBy } from "../../../shared/group-by.js";
import { LIMITS } from "../../../shared/limits.js";
import { suggestion } from "../../../shared/schema-problems.js";
import { withForwardSlashes } from "../../../shared/user-paths.js";
import type { FoundRoutes } from "../routes/find-routes.js";

const MARK_LENGTH = 6;

/** Storybook's ids may be long, and in any script. One that cannot name a folder gets a mark that keeps it its own. */
function toId(text: string): string {
  if (v.safeParse(idSchema, text).success) return text;
  const words =
    text
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? [];
  const start = words.join("-").slice(0, LIMITS.idLength - MARK_LENGTH - 1);
  return `${start}-${createHash("sha256").update(text).digest("hex").slice(0, MARK_LENGTH)}`.replace(/^-|-(?=-)/, "");
}

function namesOf({ id }: IndexEntry): { routeId: string; stateId: string } {
  const [component = "", story = "story"] = id.split(/--(.+)/s);
  return { routeId: toId(component), stateId: toId(story) };
}

/** Before Storybook 8.1, no story had the tag "test", nor "dev". */
function whyLeftOut({ type, tags }: IndexEntry, hasTestTags: boolean): string | undefined {
  if (type !== "story") return "It is a docs page.";
  return tags.includes("!test") || (hasTestTags && !tags.includes("test")) ? 'It is tagged "!test".' : undefined;
}

/** It has a version, globals and perhaps a login of its own, so it takes a scan of its own. */
export function leaveOutRef({ title, url = "" }: StoryRef): FoundRoutes["leftOut"][number] {
  const how = /^https?:/.test(url) ? ` To scan it: ${scanURLCommand(url)}` : "";
  return { path: redactText(title), reason: `It is another Storybook, which this one is composed of.${how}` };
}

function assertStoriesExist(keys: string[], entries: IndexEntry[]): void {
  const names = new Set(entries.map(namesOf).flatMap(({ routeId, stateId }) => [routeId, `${routeId}/${stateId}`]));
  const unknown = keys.find((key) => !names.has(key));
  if (unknown === undefined) return;
  const message = `The config's stories has "${unknown}", and the Storybook does not.${suggestion(unknown, [...names])}`;
  throw new StatecraftError("CONFIG_INVALID", message, 'Name a component as "card", and a story as "card/no-name".');
}

export function storyRoutes(
  { entries, frame, refs = [] }: StoryIndex,
  { stories = {} }: Config,
  maxRoutes = Infinity,
): FoundRoutes {
  assertStoriesExist(Object.keys(stories), entries);
  const settings = new Map(Object.entries(stories));
  const hasTestTags = entries.some(({ tags }) => tags.includes("test") || tags.includes("dev"));
  const leftOut = refs.map(leaveOutRef);
  const tested = entries.filter((entry) => {
    const reason = whyLeftOut(entry, hasTestTags);
    if (reason) leftOut.push({ path: entry.id, reason });
    return !reason;
  });
  const routes = Array.from(
    groupBy(tested, (entry) => namesOf(entry).routeId),
    ([id, group]): Route => {
      const { steps, ready, ...shared } = settings.get(id) ?? {};
      const states = group.map((entry): State => {
        const { stateId } = namesOf(entry);
        const story = { id: entry.id, file: withForwardSlashes(entry.importPath).replace(/^\.\//, "") };
        return { id: stateId, steps, ready, ...settings.get(`${id}/${stateId}`), story };
      });
      return { id, path: `/${frame}`, ...shared, explore: false, states };
    },
  );
  leftOut.unshift(...routes.slice(maxRoutes).map(({ id }) => ({ path: id, reason: pastRouteLimit(maxRoutes) })));
  const unlisted = leftOut.length - LIMITS.leftOut;
  return {
    routes: routes.slice(0, maxRoutes),
    leftOut: leftOut.slice(0, LIMITS.leftOut),
    warnings: unlisted > 0 ? [`${unlisted} more entries of the Storybook were left out than are listed.`] : [],
  };
}
