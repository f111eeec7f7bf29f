// Hooks for Node's loader. An ES module cannot be unloaded, but under another address it is another module.
import type { InitializeHook, ResolveHook } from "node:module";

export interface Edition {
  number: number;
  urls: string[];
}

let edition: Edition | undefined;

export const initialize: InitializeHook<Edition> = (latest) => {
  edition = latest;
};

export const resolve: ResolveHook = async (specifier, context, next) => {
  const resolved = await next(specifier, context);
  return edition?.urls.includes(resolved.url)
    ? { ...resolved, url: `${resolved.url}?edition=${edition.number}` }
    : resolved;
};
