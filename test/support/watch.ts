import assert from "node:assert/strict";
import { until } from "./project.js";

export function startWatch(t, site, args: string[] = []) {
  const { child, output, done } = site.start(["watch", ...args]);
  t.after(() => child.kill());
  let read = 0;
  /** Gives what has been printed since the last call, once that matches. */
  async function printed(words: RegExp): Promise<string> {
    await until(() => words.test(output.stderr.slice(read))).catch(() =>
      assert.fail(`${words} is not in:\n${output.stderr.slice(read)}`),
    );
    return output.stderr.slice(read, (read = output.stderr.length));
  }
  return { child, done, printed };
}
