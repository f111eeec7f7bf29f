import { isDeepStrictEqual } from "node:util";
import * as v from "valibot";
import { messageOf, StatecraftError } from "../shared/errors.js";
import { LIMITS } from "../shared/limits.js";
import { listProblems } from "../shared/schema-problems.js";
import { cellName } from "./cell-id.js";
import { totalsOf, type Totals } from "./coverage.js";
import { reportSchema, type Report } from "./schema.js";

function invalid(reason: string): StatecraftError {
  const hint = "Run `statecraft scan` to make a new one, or upgrade statecraft-ui if a later release wrote it.";
  return new StatecraftError("REPORT_INVALID", `The report is not valid:\n${reason}`, hint);
}

function parseJson(text: string): unknown {
  if (text.length > LIMITS.reportBytes) throw invalid(`  It is over the limit of ${LIMITS.reportBytes} bytes.`);
  try {
    // JavaScript counts a byte-order mark as white space, and JSON does not.
    return JSON.parse(text.trimStart());
  } catch (error) {
    throw invalid(`  ${messageOf(error)}`);
  }
}

function* contradictions({ summary, executions }: Report): Generator<string> {
  const totals = totalsOf(executions);
  for (const key of Object.keys(totals) as (keyof Totals)[]) {
    if (!isDeepStrictEqual(summary[key], totals[key])) yield `summary.${key} does not agree with the executions`;
  }
  if (summary.configured < executions.length) yield "summary.configured is less than the number of executions";
  const seen = new Set<string>();
  for (const execution of executions) {
    const name = cellName(execution);
    for (const key of execution.screenshotPath ? [name, execution.screenshotPath] : [name]) {
      if (seen.has(key)) yield `${key} appears twice`;
      seen.add(key);
    }
    const passed = execution.status === "passed";
    if (passed !== (execution.failures.length === 0)) yield `the status of ${name} contradicts its failures`;
    if (passed && !execution.screenshotPath) yield `${name} passed without a screenshot`;
  }
}

/** Validates a report, given as JSON text or as a parsed value. Fields that it does not know are ignored. */
export function parseReport(input: unknown): Report {
  const result = v.safeParse(reportSchema, typeof input === "string" ? parseJson(input) : input, { abortEarly: true });
  if (!result.success) throw invalid(listProblems(result.issues, "report"));
  const [contradiction] = contradictions(result.output);
  if (contradiction) throw invalid(`  ${contradiction}.`);
  return result.output;
}
