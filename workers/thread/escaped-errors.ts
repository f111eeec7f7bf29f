// Errors that escape a hook's own promise arrive whenever they like. Async context finds the job that owns them.
import { AsyncLocalStorage, createHook } from "node:async_hooks";
import { cellName } from "../../src/report/cell-id.js";
import { passwordHider } from "../../src/report/passwords.js";
import { messageOf } from "../../src/shared/errors.js";
import { clip, tellMainThread, type RunningJob } from "./running-job.js";

const CLOSED_BY_TEARDOWN = /has been closed|Target closed|context disposed|Response has been disposed/i;

const owners = new AsyncLocalStorage<RunningJob | undefined>();
let running: RunningJob | undefined;

class ExitRefused extends Error {}

export async function runAsOwner<T>(run: RunningJob, work: () => Promise<T>): Promise<T> {
  running = run;
  try {
    return await owners.run(run, work);
  } finally {
    running = undefined;
  }
}

/** For what outlives the job that happens to start it. */
export function runUnowned<T>(work: () => T): T {
  return owners.run(undefined, work);
}

/** Hides what was typed in the job whose code runs now. */
export function withoutPasswords(text: string): string {
  return passwordHider([owners.getStore(), running].flatMap((job) => job?.notes.passwords ?? []))(text);
}

function blameOwner(deed: string): void {
  const owner = owners.getStore();
  if (owner && owner === running) {
    const code = owner.currentStep === "scenario" ? "SCENARIO_INVALID" : "HOOK_FAILED";
    const failure = { code, message: `The scenario ${deed}` };
    return owner.isStopped ? owner.fail(failure) : owner.stop(failure);
  }
  const who = owner ? `After ${cellName(owner.task.visit)} had finished, its scenario` : "A scenario";
  tellMainThread({ kind: "warning", message: clip(withoutPasswords(`${who} ${deed}`)) });
}

function onEscapedError(how: string, error: unknown): void {
  if (error instanceof ExitRefused) return;
  // A hook may leave a wait open. That we closed the page under it is not its fault.
  if (owners.getStore()?.isStopped !== false && CLOSED_BY_TEARDOWN.test(messageOf(error))) return;
  blameOwner(`${how}: ${messageOf(error)}`);
}

export function catchEscapedErrors(): void {
  process.on("uncaughtException", (error) => onEscapedError("threw outside its hook", error));
  process.on("unhandledRejection", (error) => onEscapedError("left a rejected promise", error));
  process.exit = (code): never => {
    const deed = `called process.exit(${code ?? ""}).`;
    blameOwner(deed);
    throw new ExitRefused(deed);
  };
}

const blame = createHook({
  before(): void {
    const owner = owners.getStore();
    if (running && owner) running.task.activeJob[0] = owner.task.id;
  },
});

/** If this thread blocks, the main thread reads from shared memory whose code was running. That slows every promise. */
export function expectUserCode(): void {
  blame.enable();
}
