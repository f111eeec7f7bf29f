import { once } from "node:events";
import fs from "node:fs/promises";
import { createInterface } from "node:readline";
import { savedLoginFile, saveLogin } from "../config/saved-login.js";
import { signInByHand } from "../engine/sessions/window.js";
import { prepareProject } from "../pipeline/input/prepare.js";
import { plain } from "../shared/plain-text.js";
import type { RawFlags } from "./flags.js";
import { toOptions } from "./scan.js";
import { untilStopped } from "./stoppable.js";
import { tell } from "./terminal.js";

export function loginCommand(url: string, flags: RawFlags): Promise<number> {
  return untilStopped(async ({ signal }) => {
    const project = await prepareProject({ ...toOptions(url, flags), replay: false });
    const { origin } = new URL(url);
    if (flags.forget) {
      await fs.rm(savedLoginFile(url), { force: true });
      tell(`No session is saved for ${origin} any more.`);
      return 0;
    }
    const untilDone = (): Promise<unknown> => {
      tell("Sign in in the window. When you see the app, press Enter here or close the window.");
      return once(createInterface({ input: process.stdin }), "line");
    };
    const file = await saveLogin(url, await signInByHand({ url, project, signal, untilDone }));
    tell(`Saved the session in ${plain(file)}\nScans of ${origin} now use it.`);
    return 0;
  });
}
