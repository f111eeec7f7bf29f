import assert from "node:assert/strict";
import path from "node:path";
import { ROOT, start } from "../support/project.js";

export const tool = (name) => path.join(ROOT, "test/package/tools/node_modules/.bin", name);

/** A user's shell has none of the variables that `npm run` sets, nor this repository's tools on its PATH. */
export const USER_ENV = {
  ...Object.fromEntries(
    Object.keys(process.env)
      .filter((name) => /^npm_(package|lifecycle|config_(local_prefix|call))|^NODE_TEST/.test(name))
      .map((name) => [name, undefined]),
  ),
  PATH: process.env
    .PATH!.split(path.delimiter)
    .filter((folder) => !folder.includes("node_modules"))
    .join(path.delimiter),
  npm_config_prefer_offline: "true",
};

export async function succeed(cwd, [command, ...args]: string[], env = {}) {
  const { code, stdout, stderr } = await start(command, args, { cwd, env: { ...USER_ENV, ...env } }).done;
  assert.equal(code, 0, `${command} ${args.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}
