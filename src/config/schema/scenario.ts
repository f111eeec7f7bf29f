import type { BrowserContext, Page } from "playwright";
import * as v from "valibot";
import { isRecord } from "../../shared/is-record.js";
import { closedObject, expected, listProblems } from "../../shared/schema-problems.js";

export interface ScenarioContext {
  page: Page;
  context: BrowserContext;
  route: { id: string; path: string };
  state: { id: string };
  viewport: { width: number; height: number };
  theme: string;
}

export interface AssertionScenarioContext extends ScenarioContext {
  navigation: { requestedUrl: string; url: string; status: number | null };
}

export function hookSchema<Context>(): v.GenericSchema<(context: Context) => unknown> {
  return v.custom((value) => typeof value === "function", expected("a function"));
}

const scenarioSchema = closedObject({
  /** Runs before the page loads. */
  beforeNavigate: v.optional(hookSchema<ScenarioContext>()),
  /** Runs after DOMContentLoaded. */
  afterNavigate: v.optional(hookSchema<ScenarioContext>()),
  /** Runs after the screenshot. Throw to fail the cell. */
  assert: v.optional(hookSchema<AssertionScenarioContext>()),
});

export type StatecraftScenario = v.InferOutput<typeof scenarioSchema>;

export function parseScenario(input: unknown): StatecraftScenario {
  if (!isRecord(input) || typeof input.then === "function") {
    throw new Error("It must default-export an object of hooks: beforeNavigate, afterNavigate, assert.");
  }
  const result = v.safeParse(scenarioSchema, input);
  if (!result.success) throw new Error(`Its hooks are not valid:\n${listProblems(result.issues, "default export")}`);
  // The original, so that hooks written as methods keep their `this`.
  return input;
}
