// Asks what the app answers now to all that some visits read, whether or not those visits could be carried.
import type { StoredRead, VisitInputs } from "../protocol/inputs.js";
import type { Visit } from "../protocol/visit.js";
import { isLoopback } from "../shared/certificates.js";
import { originOf } from "../shared/urls.js";
import { NO_ANSWER } from "./answer.js";
import type { Jobs, Replay } from "./replay.js";
import { loginValues } from "./values.js";

export interface RecordedVisit {
  visit: Visit;
  inputs: VisitInputs;
}

/** Gives the digest of each read that was answered. Other people's hosts are not asked. */
export async function survey(visits: RecordedVisit[], replay: Replay, jobs: Jobs): Promise<Map<StoredRead, string>> {
  const digests = new Map<StoredRead, string>();
  async function surveyVisit({ visit, inputs }: RecordedVisit): Promise<void> {
    const login = loginValues(await jobs.signIn(inputs.auth));
    const { answers } = replay.start(inputs, visit, login, async (read, stored) => {
      const isApps = originOf(read.url) === originOf(visit.url) || isLoopback(read.url);
      const answer = isApps && replay.mayAsk(read.url, visit) ? await replay.ask(read, visit, inputs) : undefined;
      // Visits share a stored read, and may still get different answers to it. One that differs is the one to tell.
      const hasDiffered = (digests.get(stored) ?? stored.digest) !== stored.digest;
      if (answer && answer.digest !== NO_ANSWER.digest && !hasDiffered) digests.set(stored, answer.digest);
      return answer;
    });
    await Promise.allSettled(answers);
  }
  for (const visit of visits) await surveyVisit(visit);
  return digests;
}
