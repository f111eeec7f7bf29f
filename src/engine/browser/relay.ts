// Lets many Playwrights drive one Chromium, each in its own thread, and each seeing only the contexts that it has made.
// Playwright's own server would run every call and event through its whole machinery on this thread.
import type { ChildProcess } from "node:child_process";
import type { Readable, Writable } from "node:stream";
import { MessageChannel, type MessagePort } from "node:worker_threads";

interface Target {
  sessionId?: string;
  browserContextId?: string;
  targetInfo?: { type: string; browserContextId?: string };
}

interface Message {
  id?: number;
  /** Absent on a message to or from the browser itself. */
  sessionId?: string | undefined;
  method?: string;
  params?: Target;
  result?: Target;
}

interface Client {
  port: MessagePort;
  isGone: boolean;
  contexts: Set<string>;
  /** Those that it has opened on the browser itself. */
  browserSessions: Set<string>;
}

export class Relay {
  readonly #pipe: Writable;
  readonly #clients = new Set<Client>();
  /** By the id of a session or of a context. */
  readonly #owners = new Map<string, Client>();
  /** The browser's own ids are one sequence for all clients. Each session has its own. */
  readonly #answers = new Map<number, (answer: Message) => void>();
  /** Past those that Playwright used for the launch. */
  #lastId = 1000;
  #isClosed = false;

  /** Takes over the pipes of `--remote-debugging-pipe`, on which new targets already attach and wait. */
  constructor({ stdio: [, , , toBrowser, fromBrowser] }: ChildProcess) {
    this.#pipe = toBrowser as Writable;
    let rest = "";
    (fromBrowser as Readable)
      .removeAllListeners("data")
      .setEncoding("utf8")
      .on("data", (text: string) => {
        const [first = "", ...others] = text.split("\0");
        const whole = [rest + first, ...others];
        rest = whole.pop() ?? "";
        for (const each of whole) this.#receive(each);
      })
      .on("close", () => {
        this.#isClosed = true;
        for (const { port } of this.#clients) port.close();
      })
      .resume();
  }

  /** What the port's holder leaves open is closed once the port is, or its thread has ended. */
  open(): MessagePort {
    const { port1: port, port2 } = new MessageChannel();
    const client: Client = { port, isGone: false, contexts: new Set(), browserSessions: new Set() };
    this.#clients.add(client);
    port.on("message", (message: Message) => this.#send(client, message));
    port.on("close", () => void this.#dismiss(client));
    if (this.#isClosed) port.close();
    return port2;
  }

  #write(message: object): void {
    if (!this.#isClosed) this.#pipe.write(`${JSON.stringify(message)}\0`);
  }

  #ask(message: Message, onAnswer: (answer: Message) => void): void {
    this.#answers.set(++this.#lastId, onAnswer);
    this.#write({ ...message, id: this.#lastId });
  }

  #send(client: Client, message: Message): void {
    const { id, sessionId, method, params } = message;
    const answer = (reply: Message): void => client.port.postMessage(JSON.stringify({ ...reply, id }));
    if (sessionId) return this.#write(message);
    if (method === "Target.setAutoAttach") return answer({ result: {} });
    // At once, so that it comes before the events that follow it.
    this.#ask(message, (reply) => {
      const { browserContextId: context, sessionId: session } = reply.result ?? {};
      if (context) client.contexts.add(context);
      if (session) client.browserSessions.add(session);
      for (const made of [context, session]) if (made) this.#owners.set(made, client);
      if (method === "Target.disposeBrowserContext") this.#forget(client, params?.browserContextId ?? "");
      if (!client.isGone) answer(reply);
      else if (context ?? session) void this.#dismiss(client);
    });
  }

  #receive(text: string): void {
    const message = JSON.parse(text) as Message;
    const { id, sessionId, method, params = {} } = message;
    if (id !== undefined && !sessionId) {
      this.#answers.get(id)?.(message);
      return void this.#answers.delete(id);
    }
    const subject = sessionId ?? params.targetInfo?.browserContextId ?? params.sessionId;
    // Such as a download, which its page's Playwright knows for its own.
    if (subject === undefined) return this.#clients.forEach(({ port }) => port.postMessage(text));
    const owner = this.#owners.get(subject);
    owner?.port.postMessage(text);
    if (method === "Target.detachedFromTarget") this.#owners.delete(params.sessionId ?? "");
    if (method !== "Target.attachedToTarget" || !params.sessionId) return;
    if (owner) this.#owners.set(params.sessionId, owner);
    else if (!sessionId && params.targetInfo?.type !== "browser") this.#letGo(params.sessionId);
  }

  /** For a target of the browser's own, such as the developer tools. */
  #letGo(sessionId: string): void {
    this.#write({ id: 1, sessionId, method: "Runtime.runIfWaitingForDebugger" });
    this.#ask({ method: "Target.detachFromTarget", params: { sessionId } }, () => {});
  }

  #forget(client: Client, context: string): void {
    client.contexts.delete(context);
    this.#owners.delete(context);
  }

  /** The contexts go first: a session that is detached lets the requests go that it holds, which may be writes. */
  async #dismiss(client: Client): Promise<void> {
    client.isGone = true;
    this.#clients.delete(client);
    const ask = (method: string, params: Target): Promise<unknown> =>
      new Promise((resolve) => this.#ask({ method, params }, resolve));
    await Promise.all(
      Array.from(client.contexts, (browserContextId) => ask("Target.disposeBrowserContext", { browserContextId })),
    );
    for (const sessionId of client.browserSessions) void ask("Target.detachFromTarget", { sessionId });
    for (const [id, owner] of this.#owners) if (owner === client) this.#owners.delete(id);
    for (const held of [client.contexts, client.browserSessions]) held.clear();
  }
}
