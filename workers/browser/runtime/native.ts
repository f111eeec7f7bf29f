// Taken before the app, or our own clock, can replace them.
export const realNow = performance.now.bind(performance);
export const realSetTimeout = self.setTimeout.bind(self);
export const realClearTimeout = self.clearTimeout.bind(self);
// A service worker has none.
export const realRequestFrame = self.requestAnimationFrame?.bind(self);
const timeStamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
// WebKit has no scheduler.
const postTask =
  (self as Partial<typeof self>).scheduler?.postTask.bind(scheduler) ??
  (<T>(task: () => T): Promise<T> => sleep(0).then(task));

export function realTimeOf(event: Event): number {
  return timeStamp?.get?.call(event) as number;
}

/** For our scripts that run in the page's own world. */
export function realTimers(): object {
  return { setTimeout: realSetTimeout, clearTimeout: realClearTimeout, requestAnimationFrame: realRequestFrame };
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => realSetTimeout(resolve, ms));
}

export function nextFrame(): Promise<unknown> {
  return new Promise((resolve) => realRequestFrame(resolve));
}

/** False if the main thread had no free moment in that time. */
export function becomesIdle(timeout: number): Promise<boolean> {
  // An idle callback would also wait for a frame's spare time, which a page that animates may never have.
  return Promise.race([postTask(() => true, { priority: "background" }), sleep(timeout).then(() => false)]);
}

/** Runs as soon as this task and its promises are done. */
export function afterTask(callback: () => void): void {
  void postTask(callback, { priority: "user-blocking" });
}

export function endOfTask(): Promise<void> {
  return new Promise((resolve) => afterTask(resolve));
}
