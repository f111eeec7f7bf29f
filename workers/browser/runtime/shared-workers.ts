// The browser shows a page nothing of a shared worker: not its requests, and not its end. A cell has no second page to
// share one with, so it runs as a plain worker that is made to look like one.
const NAME_MARK = "statecraft:shared:";
const REGISTRY = Symbol.for(NAME_MARK);

/** Frames of one origin share their workers. */
function runningWorkers(): Map<string, Worker> {
  let holder: Window = window;
  while (holder.frameElement) holder = holder.parent;
  return ((holder as unknown as Record<symbol, Map<string, Worker>>)[REGISTRY] ??= new Map());
}

export function replaceSharedWorkers(): void {
  const PlainWorker = Worker;
  window.SharedWorker = class SharedWorker extends EventTarget {
    readonly port: MessagePort;
    onerror: ((event: ErrorEvent) => unknown) | null = null;

    constructor(url: string | URL, nameOrOptions?: string | WorkerOptions) {
      super();
      const options = typeof nameOrOptions === "string" ? { name: nameOrOptions } : nameOrOptions;
      const name = NAME_MARK + (options?.name ?? "");
      const key = `${URL.parse(url, document.baseURI)?.href} ${name}`;
      const worker = runningWorkers().get(key) ?? new PlainWorker(url, { ...options, name });
      runningWorkers().set(key, worker);
      worker.addEventListener("error", (event) => {
        // Of a shared worker's errors, a page hears only that it did not load.
        if (event instanceof ErrorEvent) return event.preventDefault();
        this.onerror?.(event);
        this.dispatchEvent(new Event("error"));
      });
      const { port1, port2 } = new MessageChannel();
      this.port = port1;
      worker.postMessage("", [port2]);
    }
  };
}

/** Runs in each worker. */
export function actAsSharedWorker(): void {
  if (!self.name?.startsWith(NAME_MARK)) return;
  const scope = self as unknown as Record<string, unknown>;
  Object.defineProperty(self, "name", { value: self.name.slice(NAME_MARK.length) });
  Object.assign(self, { SharedWorkerGlobalScope: scope.DedicatedWorkerGlobalScope, onconnect: null });
  for (const name of ["DedicatedWorkerGlobalScope", "postMessage", "onmessage"]) Reflect.deleteProperty(self, name);
  self.addEventListener("connect", (event) => (scope.onconnect as EventListener | null)?.call(self, event));
  self.addEventListener("message", (event) => {
    event.stopImmediatePropagation();
    self.dispatchEvent(new MessageEvent("connect", { data: "", ports: [...event.ports], source: event.ports[0] }));
  });
}
