// In a replay, the server renders a page on the day of the recording too, so that "3 days ago" agrees with the browser's.
import { visits } from "./visit.js";

let isDated = false;

/** Only the code that runs for a replayed cell's request sees another time. */
export function followVisitsDate(): void {
  if (isDated) return;
  isDated = true;
  const realNow = Date.now;
  const shift = (): number | undefined => visits.getStore()?.dateShift;
  const now = (): number => realNow() + (shift() ?? 0);
  Date.now = now;
  globalThis.Date = new Proxy(Date, {
    construct: (target, args, subclass) =>
      Reflect.construct(target, args.length > 0 || shift() === undefined ? args : [now()], subclass) as object,
  });
}
