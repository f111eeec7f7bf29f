// Derives a state as a scan does, on the test's browser, and then reloads the test's page in it.
import { randomUUID } from "node:crypto";
import type { Page } from "playwright";
import * as v from "valibot";
import { parseConfig, type Route } from "../config/schema/config.js";
import { dataSchema, DERIVATIONS } from "../config/schema/derive.js";
import type { AuthState } from "../config/storage-state.js";
import { Attempts, type RunOnce } from "../engine/attempts.js";
import { discover } from "../pipeline/discover/discover.js";
import type { DiscoveryJobs } from "../pipeline/discover/probing/prober.js";
import { checkOption, type Project } from "../pipeline/input/prepare.js";
import { visitsOf } from "../pipeline/input/visits.js";
import type { Job, JobKind, JobResult } from "../protocol/jobs.js";
import type { JobTask } from "../protocol/messages.js";
import { redactText } from "../report/redact.js";
import { StatecraftError } from "../shared/errors.js";
import { closedObject } from "../shared/schema-problems.js";
import { loadGuestWork } from "./guest-work.js";
import { asPage } from "./team.js";

const stateSchema = v.picklist(DERIVATIONS.filter((derive) => derive !== "partial"));
const forced = new WeakSet<object>();

function refuse(message: string, hint: string): never {
  throw new StatecraftError("USAGE", `${redactText(message)}\n${hint}`, hint);
}

function assertUsable(page: Page): void {
  if (page.context().browser()?.browserType().name() !== "chromium")
    refuse("forceState needs a page in Chromium.", 'Skip this test elsewhere: test.skip(browserName !== "chromium").');
  if (!page.url().startsWith("http")) refuse("forceState needs a page that is open.", "Call page.goto first.");
  if (forced.has(page.context()))
    refuse("A state has been forced in this context already.", "Give each state a test of its own.");
}

async function projectOf(page: Page, derive: unknown, options: unknown): Promise<Project> {
  checkOption("The state", stateSchema, derive ?? "");
  const { data } = checkOption("The options", closedObject({ data: v.optional(dataSchema) }), options) ?? {};
  const { origin, pathname, search, hash } = new URL(page.url());
  const [size, isDark] = await page.evaluate(
    () => [{ width: innerWidth, height: innerHeight }, matchMedia("(prefers-color-scheme: dark)").matches] as const,
  );
  const route = {
    id: "page",
    path: pathname.replace(/^\/+/, "/") + search + hash,
    data,
    states: [{ id: derive, derive }],
  };
  const config = {
    baseURL: origin,
    viewports: { own: page.viewportSize() ?? size },
    themes: [isDark ? "dark" : "light"],
    routes: [route],
  };
  return { config: parseConfig(config, "The page"), configFolder: process.cwd(), origin: {} } as Project;
}

async function loginOf(page: Page): Promise<AuthState> {
  const storageState = await page.context().storageState({ indexedDB: true });
  return {
    storageState,
    sessionStorage: await page.evaluate(() => Object.fromEntries<string>(Object.entries(sessionStorage))),
  };
}

export async function forceState(given: unknown, derive: unknown, options: unknown): Promise<void> {
  const page = asPage(given, "forceState");
  assertUsable(page);
  const [project, auth, { runJob, forcePage }] = await Promise.all([
    projectOf(page, derive, options),
    loginOf(page),
    loadGuestWork(),
  ]);
  const { baseURL, failOn, timeouts } = project.config;
  const settings = {
    runId: randomUUID(),
    baseURL,
    failOn,
    timeouts,
    trace: false,
    codeFolders: [],
    isDirectlyReachable: false,
  };
  const borrowed = {
    name: "borrowed",
    borrowed: page.context().browser() as NonNullable<ReturnType<ReturnType<Page["context"]>["browser"]>>,
  };
  const taskOf = (job: Job<JobKind>): JobTask => ({
    ...job,
    id: 0,
    settings,
    auth,
    browser: borrowed,
    artifactsFolder: "",
    activeJob: new Int32Array(1),
  });
  const runOnce: RunOnce = (job) => runJob(taskOf(job)) as Promise<JobResult<never>>;
  const attempts = new Attempts(runOnce, async () => undefined);
  const jobs: DiscoveryJobs = {
    start: async () => {},
    signIn: async () => auth,
    run: (job) => attempts.run(job, false),
  };

  const found = await discover(project, jobs, 1);
  const route = found.config.routes[0] as Route;
  const [state] = route.states;
  const problem = state ? state.derived?.failure : found.decisions.skipped?.[0]?.reason;
  const [visit] = state && !problem ? visitsOf(found, route, state) : [];
  if (!visit)
    refuse(
      `The state "${String(derive)}" cannot be forced here. ${problem}`,
      "If a request was misjudged, name it in the option data.include.",
    );
  const memory = await attempts.memories.obtain(
    visit,
    async (honest) => (await runOnce({ kind: "remember", visit: honest })).memory ?? [],
  );
  forced.add(page.context());
  const task = taskOf({ kind: "capture", visit: { ...visit, index: 0, digest: "" }, memory });
  const failure = await forcePage({ ...task, auth: { ...auth, sessionStorage: {} }, browser: { ...borrowed, page } });
  if (failure) refuse(failure.message, "If a request was misjudged, name it in the option data.include.");
}
