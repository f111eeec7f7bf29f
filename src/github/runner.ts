// What a GitHub runner tells a step through its variables, and what the step hands back through its files.
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import * as v from "valibot";
import { messageOf, outputError, StatecraftError } from "../shared/errors.js";

/** The runner drops a step's whole summary if it is any larger. */
const SUMMARY_BYTES = 1024 * 1024;
const HINT = "This command is for a step of a GitHub Actions job. Elsewhere, use `scan --markdown <file>`.";

export interface Run {
  /** The workflow's file, the same on every branch. */
  workflow: string;
  /** Rises with each run of that workflow. A re-run keeps it, and has a higher attempt. */
  number: number;
  attempt: number;
  url: string;
}

export interface PullRequest {
  number: number;
  commit: string;
  isFromFork: boolean;
}

const repositorySchema = v.nullish(v.object({ full_name: v.string() }));
const eventSchema = v.object({
  pull_request: v.nullish(
    v.object({
      number: v.pipe(v.number(), v.integer()),
      head: v.object({ sha: v.pipe(v.string(), v.hexadecimal()), repo: repositorySchema }),
    }),
  ),
});

export function variable(name: string): string {
  const value = process.env[name];
  if (value) return value;
  throw new StatecraftError("USAGE", `The variable ${name} is not set.`, HINT);
}

export function countVariable(name: string): number {
  if (/^\d+$/.test(variable(name))) return Number(variable(name));
  throw new StatecraftError("USAGE", `The variable ${name} is not a whole number.`, HINT);
}

export function urlVariable(name: string): string {
  if (URL.canParse(variable(name))) return variable(name).replace(/\/$/, "");
  throw new StatecraftError("USAGE", `The variable ${name} is not a URL.`, HINT);
}

export function readRun(): Run {
  return {
    workflow: variable("GITHUB_WORKFLOW_REF").replace(/@.*/, ""),
    number: countVariable("GITHUB_RUN_NUMBER"),
    attempt: countVariable("GITHUB_RUN_ATTEMPT"),
    url: `${urlVariable("GITHUB_SERVER_URL")}/${variable("GITHUB_REPOSITORY")}/actions/runs/${countVariable("GITHUB_RUN_ID")}`,
  };
}

/** Gives nothing for an event such as a push. */
export function readPullRequest(): PullRequest | undefined {
  const [file, repository] = [variable("GITHUB_EVENT_PATH"), variable("GITHUB_REPOSITORY")];
  try {
    const { pull_request: found } = v.parse(eventSchema, JSON.parse(fs.readFileSync(file, "utf8")));
    if (!found) return undefined;
    return { number: found.number, commit: found.head.sha, isFromFork: found.head.repo?.full_name !== repository };
  } catch (cause) {
    throw new StatecraftError("USAGE", `GITHUB_EVENT_PATH names no usable event: ${messageOf(cause)}`, HINT, { cause });
  }
}

function append(file: string, text: string): void {
  try {
    fs.appendFileSync(file, text);
  } catch (error) {
    throw outputError(file, error);
  }
}

export function setOutputs(outputs: Record<string, string>): void {
  const end = randomUUID();
  const entries = Object.entries(outputs).map(([name, value]) => `${name}<<${end}\n${value}\n${end}\n`);
  append(variable("GITHUB_OUTPUT"), entries.join(""));
}

/** Says whether there was room, after what the same step has already written. */
export function addToSummary(markdown: string): boolean {
  const file = variable("GITHUB_STEP_SUMMARY");
  const used = fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  const text = `${used > 0 ? "\n" : ""}${markdown}\n`;
  if (used + Buffer.byteLength(text) > SUMMARY_BYTES) return false;
  append(file, text);
  return true;
}
