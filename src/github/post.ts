// Tries to comment, and says what came of it. Nothing here may change the verdict.
import { messageOf } from "../shared/errors.js";
import type { Annotation } from "./annotations.js";
import { ApiError, GitHubApi, type Trouble } from "./api.js";
import { keepComment, type Comment, type CommentResult } from "./comment.js";
import { urlVariable, variable, type PullRequest } from "./runner.js";

const RESULTS: Record<CommentResult, string> = {
  created: "Commented on the pull request.",
  updated: "Updated the comment on the pull request.",
  superseded: "Left the comment as it is, since a later run wrote it.",
};

const FIXES: Record<Trouble, string> = {
  refused: "Give the job the permission `pull-requests: write` and a valid token, or set `comment` to false.",
  limited: "That is its rate limit. Run the job again later.",
  passing: "Run the job again later.",
  lasting: "",
};

function noComment(level: Annotation["level"], ...sentences: string[]): Annotation {
  const message = [...sentences, "The job summary has the result."].filter(Boolean).join(" ");
  return { level, title: "Statecraft could not comment", message };
}

/** Gives a line for the log, or an annotation if something went wrong. */
export async function postComment(
  pullRequest: PullRequest | undefined,
  comment: Pick<Comment, "run" | "name" | "text">,
): Promise<string | Annotation> {
  if (!pullRequest) return "This event has no pull request, so there is no comment.";
  const token = process.env.GITHUB_TOKEN?.trim();
  if (!token) return noComment("warning", "There is no token. Set GITHUB_TOKEN, or the action's input `token`.");
  try {
    const [restURL, graphqlURL] = [urlVariable("GITHUB_API_URL"), urlVariable("GITHUB_GRAPHQL_URL")];
    const api = new GitHubApi({ restURL, graphqlURL, token });
    const repository = variable("GITHUB_REPOSITORY");
    return RESULTS[await keepComment(api, { ...comment, repository, pullRequest: pullRequest.number })];
  } catch (error) {
    const trouble = error instanceof ApiError ? error.trouble : "lasting";
    if (trouble === "refused" && pullRequest.isFromFork)
      return noComment("notice", "A pull request from a fork has no right to comment.");
    return noComment("warning", messageOf(error), FIXES[trouble]);
  }
}
