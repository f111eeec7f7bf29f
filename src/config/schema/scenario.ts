import * as v from "valibot";
import { isRecord } from "../../shared/is-record.js";
import { closedObject, expected, listProblems } from "../../shared/schema-problems.js";
import type { AssertionScenarioContext, ScenarioContext, StatecraftScenario } from "../types/scenario.js";

function hookSchema<Context>(): v.GenericSchema<(context: Context) => unknown> {
  return v.custom((value) => typeof value === "function", expected("a function"));
}

export const scenarioSchema = closedObject({
  beforeNavigate: v.optional(hookSchema<ScenarioContext>()),
  afterNavigate: v.optional(hookSchema<ScenarioContext>()),
  assert: v.optional(hookSchema<AssertionScenarioContext>()),
});

export function parseScenario(input: unknown): StatecraftScenario {
  if (!isRecord(input) || typeof input.then === "function") {
    throw new Error("It must default-export an object of hooks: beforeNavigate, afterNavigate, assert.");
  }
  const result = v.safeParse(scenarioSchema, input);
  if (!result.success) throw new Error(`Its hooks are not valid:\n${listProblems(result.issues, "default export")}`);
  // The original, so that hooks written as methods keep their `this`.
  return input;
}
