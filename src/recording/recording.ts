// A recording, as the main thread of a replay needs it.
import path from "node:path";
import type { Config } from "../config/schema/config.js";
import type { AuthState } from "../config/storage-state.js";
import type { RecordingOrder } from "../protocol/recording.js";
import type { Visit } from "../protocol/visit.js";
import { digest } from "../shared/digest.js";
import { StatecraftError } from "../shared/errors.js";
import { digestOfPage, type RecordedPage } from "./model.js";
import { placeInRecording, roleOf } from "./places.js";
import { restoreLogin } from "./secrets/login.js";
import { readRecording, RECORDING_FOLDER } from "./storage/read.js";

/** Gives the command that records a route, or all of them. */
export type RecordCommand = (routeId?: string) => string;

export class Recording {
  readonly digest: string;
  readonly #folder: string;
  readonly #config: Config;
  readonly #command: RecordCommand;
  readonly #pages: Map<string, Omit<RecordedPage, "entries"> & { digest: string }>;

  constructor(configFolder: string, config: Config, command: RecordCommand) {
    [this.#folder, this.#config, this.#command] = [path.join(configFolder, RECORDING_FOLDER), config, command];
    const pages = readRecording(this.#folder);
    if (pages.length === 0) {
      const hint = `With the back end running, run \`${command()}\`, and commit that folder.`;
      throw new StatecraftError("RECORDING_NOT_FOUND", `There is no recording in ${this.#folder}.`, hint);
    }
    this.#pages = new Map(pages.map((page) => [page.key, { ...page, entries: undefined, digest: digestOfPage(page) }]));
    this.digest = digest([...this.#pages.values()].map((page) => page.digest).join());
  }

  /** Whether it takes the place of signing in. */
  get hasLogins(): boolean {
    return this.#config.recording.login === "recorded";
  }

  digestOf(page: string): string {
    return this.#pages.get(page)?.digest ?? "";
  }

  orderFor(visit: Visit): RecordingOrder {
    const { live, keep } = this.#config.recording;
    const { page, role, variant } = placeInRecording(visit, this.#config);
    const { date = "", timeZone } = this.#pages.get(page) ?? this.#newest(role) ?? this.#newest() ?? {};
    const advice = `With the back end running, record it: ${this.#command(visit.routeId)}`;
    return {
      live,
      keep,
      replay: {
        folder: this.#folder,
        digest: this.digest,
        page,
        role,
        variant,
        date: Date.parse(date),
        timeZone,
        advice,
      },
    };
  }

  /** With a visit, the one that its own page was recorded with. */
  loginFor(auth: Visit["auth"], visit?: Visit): AuthState | undefined {
    if (!this.hasLogins) return undefined;
    const own = visit && this.#pages.get(placeInRecording(visit, this.#config).page);
    const { login } = own ?? this.#newest(roleOf(auth)) ?? {};
    return login === undefined ? undefined : restoreLogin(login, this.#config.baseURL);
  }

  #newest(role?: string): Omit<RecordedPage, "entries"> | undefined {
    const own = [...this.#pages.values()].filter((page) => role === undefined || page.role === role);
    return own.reduce((newest, page) => (newest && newest.date >= page.date ? newest : page), own[0]);
  }
}
