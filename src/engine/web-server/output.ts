import type { Readable } from "node:stream";
import { stripVTControlCharacters } from "node:util";
import type { WebServer } from "../../config/schema/web-server.js";
import type { Hide } from "../../report/passwords.js";

const KEPT_FOR_ERRORS = 1900;
const KEPT_FOR_WAIT = 20_000;

/** Watches what a server prints. */
export class ServerOutput {
  /** The end of both streams together. */
  last = "";
  hasAnnouncedStart = false;

  constructor(
    server: Pick<WebServer, "stdout" | "stderr" | "wait">,
    streams: Record<"stdout" | "stderr", Readable> | undefined,
    hidePasswords: Hide,
  ) {
    for (const name of ["stdout", "stderr"] as const) {
      let seen = "";
      streams?.[name].setEncoding("utf8").on("data", (text: string) => {
        this.last = (this.last + text).slice(-KEPT_FOR_ERRORS);
        if (server[name] === "pipe") process.stderr.write(hidePasswords(text));
        const pattern = server.wait?.[name];
        if (!pattern || this.hasAnnouncedStart) return;
        seen = seen.slice(-KEPT_FOR_WAIT) + stripVTControlCharacters(text);
        // A copy, since a global pattern remembers where it last matched.
        const match = new RegExp(pattern).exec(seen);
        for (const [key, value] of Object.entries(match?.groups ?? {})) process.env[key.toUpperCase()] = value;
        this.hasAnnouncedStart = match !== null;
      });
    }
  }
}
