// Node keeps a module for good once it is loaded, and a warm engine outlives many edits.
import { createRequire, register } from "node:module";
import { pathToFileURL } from "node:url";
import { digest } from "../shared/digest.js";
import { withForwardSlashes } from "../shared/user-paths.js";
import type { Edition } from "./edition-hooks.js";
import { filesOfModule, readIfThere } from "./module-files.js";

/** What each imported file held when it was last loaded. */
const loaded = new Map<string, string>();
let editions = 0;

/** If a file that `entry` imports has been edited, all the user's modules load anew, since any may hold on to it. */
export function forgetEditedImports(entry: string): void {
  let isEdited = false;
  for (const file of filesOfModule(entry).slice(1)) {
    const now = digest(readIfThere(file) ?? "");
    isEdited ||= (loaded.get(file) ?? now) !== now;
    loaded.set(file, now);
  }
  if (!isEdited) return;
  const files = [...loaded.keys()];
  const { cache } = createRequire(import.meta.url);
  // jiti's own entries have forward slashes on Windows too.
  for (const key of [...files, ...files.map(withForwardSlashes)]) Reflect.deleteProperty(cache, key);
  const urls = files.filter((file) => /\.[cm]?js$/.test(file)).map((file) => pathToFileURL(file).href);
  if (urls.length > 0)
    register<Edition>(new URL("./edition-hooks.js", import.meta.url), { data: { number: ++editions, urls } });
}
