// Keeps one comment on a pull request for each workflow and name.
import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import * as v from "valibot";
import { ApiError, type GitHubApi } from "./api.js";
import type { Run } from "./runner.js";

const RETRY_WAITS_MS = [1000, 3000];
/** A comment is not worth holding the job up for longer. */
const LONGEST_WAIT_MS = 60_000;
/** Counts only at the very start, where neither a quote nor a page's text can be. */
const MARKER = /^<!-- statecraft (\w+) run (\d+) attempt (\d+) -->/;

const commentSchema = v.object({
  id: v.number(),
  body: v.nullish(v.string(), ""),
  user: v.nullish(v.object({ login: v.string() })),
});

export interface Comment {
  /** Such as "owner/name". */
  repository: string;
  pullRequest: number;
  run: Run;
  name: string;
  text: string;
}

export type CommentResult = "created" | "updated" | "superseded";

async function writeComment(
  api: GitHubApi,
  { repository, pullRequest, run, name, text }: Comment,
): Promise<CommentResult> {
  const key = createHash("sha256").update(`${run.workflow}\n${name}`).digest("hex").slice(0, 16);
  const body = `<!-- statecraft ${key} run ${run.number} attempt ${run.attempt} -->\n${text}`;
  const issues = `/repos/${repository}/issues`;

  const marked = (await api.list(`${issues}/${pullRequest}/comments`, commentSchema)).flatMap((comment) => {
    const [, itsKey, number, attempt] = MARKER.exec(comment.body) ?? [];
    return itsKey === key ? { ...comment, number: Number(number), attempt: Number(attempt) } : [];
  });
  // Anybody can copy the marker, and the token may edit anybody's comment.
  const login = marked.length > 0 && (await api.ownLogin());
  const own = marked.filter(({ user }) => user?.login === login);
  if (own.some(({ number, attempt }) => (number - run.number || attempt - run.attempt) > 0)) return "superseded";

  // Two first runs at the same moment make two comments, and neither may go stale.
  for (const { id } of own) await api.write("PATCH", `${issues}/comments/${id}`, { body });
  if (own.length > 0) return "updated";
  await api.write("POST", `${issues}/${pullRequest}/comments`, { body });
  return "created";
}

/** Each try starts from the list, since a write that seemed to fail may have gone through. */
export async function keepComment(api: GitHubApi, comment: Comment, waits = RETRY_WAITS_MS): Promise<CommentResult> {
  for (const usualWait of waits) {
    try {
      return await writeComment(api, comment);
    } catch (error) {
      if (!(error instanceof ApiError) || !["passing", "limited"].includes(error.trouble)) throw error;
      const wait = error.waitMs ?? usualWait;
      if (wait > LONGEST_WAIT_MS) throw error;
      await sleep(wait);
    }
  }
  return writeComment(api, comment);
}
