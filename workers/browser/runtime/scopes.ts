// Where the portable driver keeps its worlds.
import { realClearTimeout, realRequestFrame, realSetTimeout } from "./native.js";

const scopes = new Map<number, object>();

export function scopeOf(world: number): object {
  const timers = {
    setTimeout: realSetTimeout,
    clearTimeout: realClearTimeout,
    requestAnimationFrame: realRequestFrame,
  };
  if (!scopes.has(world)) scopes.set(world, Object.assign(Object.create(null) as object, timers));
  return scopes.get(world) as object;
}
