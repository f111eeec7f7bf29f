// What recording and replaying change about a job.
import type { LoadedConfig } from "../config/load-config.js";
import type { JobKind, JobResult } from "../protocol/jobs.js";
import type { Recorder } from "../recording/making/recorder.js";
import type { TicketedJob } from "./attempts.js";

/** A replay takes its logins from the recording, so nobody signs in. */
export function withoutLogins<Project extends LoadedConfig>(project: Project): Project {
  return { ...project, config: { ...project.config, auth: undefined, roles: undefined } };
}

export async function runRecorded<Kind extends JobKind>(
  recorder: Recorder,
  job: TicketedJob<Kind>,
  run: (job: TicketedJob<Kind>) => Promise<JobResult<Kind>>,
): Promise<JobResult<Kind>> {
  const login = job.ticket?.state();
  const { heard, ...result } = await run(job);
  // A glance only judges a login, which a replay never has to.
  if (!heard || job.kind === "glance") return result;
  const hasNewValues = recorder.add(job.visit, heard, { login, passwords: result.passwords ?? [] });
  if (!hasNewValues || job.visit.isRepeat || result.needsMemory) return result;
  const memory = [...heard.memory, ...(Array.isArray(job.memory) ? job.memory : [])];
  await runRecorded(recorder, { ...job, visit: { ...job.visit, isRepeat: true }, memory }, run);
  return result;
}
