// Workers are targets of their own below the page.
import { EventEmitter } from "node:events";
import type { CDPSession } from "playwright";
import { holdWorker } from "../../../src/protocol/worker-brake.js";
import type { WorkerKind } from "../driver.js";

export type Channel = Pick<CDPSession, "send" | "on">;

interface Message {
  id?: number;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { message: string };
}

/** Playwright offers no session for a worker, so this one's messages travel inside its parent's. */
class ChildChannel extends EventEmitter {
  readonly #post: (message: string) => Promise<unknown>;
  readonly #waiting = new Map<number, (answer: Message) => void>();
  #lastId = 0;

  constructor(parent: Channel, sessionId: string) {
    super();
    this.#post = (message) => parent.send("Target.sendMessageToTarget", { sessionId, message });
  }

  send(method: string, params?: object): Promise<unknown> {
    const id = ++this.#lastId;
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, ({ result, error }) => (error ? reject(new Error(error.message)) : resolve(result)));
      this.#post(JSON.stringify({ id, method, params })).catch(reject);
    });
  }

  receive(message: Message): void {
    if (message.id === undefined) return void this.emit(message.method ?? "", message.params);
    this.#waiting.get(message.id)?.(message);
    this.#waiting.delete(message.id);
  }

  end(): void {
    for (const id of this.#waiting.keys()) this.receive({ id, error: { message: "The target is gone." } });
    this.emit("close");
  }
}

/** A command to a child fails only if that is gone. */
export function ignoreGone(): void {}

/** Each child, at any depth, starts only after the commands that `setUp` sends at once, and runs once it has resolved. */
export function watchChildren(
  page: Channel,
  setUp: (child: Channel, kind: WorkerKind) => Promise<void>,
): Promise<void> {
  const children = new Map<string, ChildChannel>();
  const known = new Set<string>();

  async function adopt(targetId: string, kind: WorkerKind): Promise<void> {
    known.add(targetId);
    const { sessionId } = await page.send("Target.attachToTarget", { targetId });
    const channel = new ChildChannel(page, sessionId);
    const child = channel as unknown as Channel;
    children.set(sessionId, channel);
    holdWorker(targetId, setUp(child, kind));
    watch(child).catch(ignoreGone);
  }

  // Only a flat session makes a child wait, and Playwright passes on no message of one. So it just holds the child.
  async function watch(parent: Channel): Promise<void> {
    parent.on("Target.attachedToTarget", ({ sessionId, targetInfo: { targetId, type } }) => {
      if (known.has(targetId)) return;
      adopt(targetId, type === "service_worker" ? "service worker" : parent === page ? "worker" : "nested worker")
        .finally(() => parent.send("Target.detachFromTarget", { sessionId }))
        .catch(ignoreGone);
    });
    const filter = [{ type: "worker" }, { type: "service_worker" }];
    await parent.send("Target.setAutoAttach", {
      autoAttach: true,
      flatten: true,
      waitForDebuggerOnStart: true,
      filter,
    });
  }

  page.on("Target.receivedMessageFromTarget", ({ sessionId, message }) =>
    children.get(sessionId)?.receive(JSON.parse(message) as Message),
  );
  page.on("Target.detachedFromTarget", ({ sessionId }) => {
    children.get(sessionId)?.end();
    children.delete(sessionId);
  });
  return watch(page);
}

/** A waiting worker has no timers yet, so this stops it again at its first statement. Evaluate nothing before `script` is asked. */
export async function runBeforeFirstScript(worker: Channel, script: () => string): Promise<void> {
  await Promise.all([
    new Promise((resolve) => worker.on("Debugger.paused", resolve).on("close", resolve)),
    worker.send("Debugger.enable"),
    worker.send("Debugger.setInstrumentationBreakpoint", { instrumentation: "beforeScriptExecution" }),
  ]);
  await Promise.all([
    worker.send("Runtime.evaluate", { expression: script(), disableBreaks: true }),
    worker.send("Debugger.disable"),
  ]);
}

/** As Playwright's `exposeFunction`, which is only for pages. Gives a script for the worker to run next. */
export function exposeFunction(worker: Channel, name: string, answer: (question: never) => unknown): string {
  const [binding, waiting] = [`${name}Binding`, `${name}Waiting`];
  async function respond(payload: string): Promise<void> {
    const [id, question] = JSON.parse(payload) as [number, never];
    const expression = `${waiting}.get(${id})(${JSON.stringify(await answer(question))}), ${waiting}.delete(${id})`;
    await worker.send("Runtime.evaluate", { expression });
  }
  worker.on("Runtime.bindingCalled", ({ payload }) => void respond(payload).catch(ignoreGone));
  worker.send("Runtime.addBinding", { name: binding }).catch(ignoreGone);
  return `{
    let lastId = 0;
    self.${waiting} = new Map();
    self.${name} = (question) => new Promise((resolve) => {
      ${waiting}.set(++lastId, resolve);
      ${binding}(JSON.stringify([lastId, question]));
    });
  }`;
}
