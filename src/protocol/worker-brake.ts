// Playwright tells a waiting worker to run, and that can reach it ahead of the driver's own set-up, which travels in
// another session. So each worker is stopped again, in Playwright's session, until the driver is done with it.

interface Message {
  id?: number;
  sessionId?: string;
  method?: string;
  params?: { sessionId?: string; targetInfo?: { type: string; targetId: string } };
}

/** Far past the ids of Playwright's own commands. */
const FIRST_ID = 2 ** 30;

/** By the id of a worker's target. */
const setUps = new Map<string, Promise<unknown>>();

/** The worker runs none of its own script before `setUp` has settled. */
export function holdWorker(targetId: string, setUp: Promise<unknown>): void {
  const settled = setUp.catch(() => {}).then(() => setUps.delete(targetId));
  setUps.set(targetId, settled);
}

/** Sits between Playwright and the browser. */
export class WorkerBrake {
  readonly #post: (message: object) => void;
  /** From each of Playwright's sessions with a worker to its target. */
  readonly #targets = new Map<string, string>();
  #nextId = FIRST_ID;

  constructor(post: (message: object) => void) {
    this.#post = post;
  }

  beforeSending({ sessionId = "", method }: Message): void {
    if (method !== "Runtime.runIfWaitingForDebugger" || !this.#targets.has(sessionId)) return;
    this.#command(sessionId, "Debugger.enable");
    this.#command(sessionId, "Debugger.setInstrumentationBreakpoint", { instrumentation: "beforeScriptExecution" });
  }

  /** True if the message is not for Playwright. */
  takes({ id = 0, sessionId = "", method, params }: Message): boolean {
    if (method === "Target.attachedToTarget" && params?.targetInfo?.type.endsWith("worker"))
      this.#targets.set(params.sessionId ?? "", params.targetInfo.targetId);
    if (method === "Target.detachedFromTarget") this.#targets.delete(params?.sessionId ?? "");
    const targetId = method === "Debugger.paused" ? this.#targets.get(sessionId) : undefined;
    if (targetId) void Promise.resolve(setUps.get(targetId)).then(() => this.#command(sessionId, "Debugger.disable"));
    return id >= FIRST_ID;
  }

  #command(sessionId: string, method: string, params?: object): void {
    this.#post({ id: this.#nextId++, sessionId, method, params });
  }
}
