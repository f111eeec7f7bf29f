// A composed Storybook's index has only its own stories. The others are named in its manager's page, which is read and not run.
import * as v from "valibot";
import { storyRefsSchema, type StoryRef } from "../../src/protocol/stories.js";
import { LIMITS } from "../../src/shared/limits.js";
import { readOwn } from "../network/own-reads.js";
import type { Session } from "../session/session.js";

/** The object that is assigned, up to a closing brace and semicolon outside its strings. */
const REFS = /window\[['"]REFS['"]\]\s*=\s*(\{(?:"(?:[^"\\]|\\.)*"|[^";])*\})\s*;/;

function parseRefs(html: string, folder: string): StoryRef[] {
  const refs = v.parse(v.pipe(v.string(), v.parseJson(), storyRefsSchema), REFS.exec(html)?.[1] ?? "{}");
  return Object.entries(refs)
    .filter(([, { disable }]) => !disable)
    .map(([id, { title = id, url }]) => ({
      title,
      url: url && URL.canParse(url, folder) ? new URL(url, folder).href : undefined,
    }));
}

/** Gives nothing if that fails. Call it while the page is on the Storybook's origin. */
export async function readRefs(
  { driver, network, inputs }: Session,
  folder: string,
  timeoutMs: number,
): Promise<StoryRef[] | undefined> {
  try {
    // A server may serve the page at only one of its two addresses, or the stories with no manager at all.
    for (const url of [folder, new URL("index.html", folder).href]) {
      const response = await readOwn(driver, network.log, url, { timeoutMs, maxBytes: LIMITS.dataFileBytes });
      inputs.noteFetched({ url, method: "GET", headers: {} }, response);
      if (response.status >= 500) return undefined;
      if (response.status < 300) return parseRefs(response.body.toString(), folder);
    }
    return [];
  } catch {
    inputs.noteDoubt("the Storybook's page could not be read");
    return undefined;
  }
}
