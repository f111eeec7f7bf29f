// Collects what the visits of `record` saw, and makes pages of it that hold no secret.
import type { Config } from "../../config/schema/config.js";
import type { AuthState } from "../../config/storage-state.js";
import type { Heard, RecordingOrder } from "../../protocol/recording.js";
import type { Visit } from "../../protocol/visit.js";
import { StatecraftError } from "../../shared/errors.js";
import { LIMITS } from "../../shared/limits.js";
import { withoutQuery } from "../../shared/urls.js";
import type { Content } from "../model.js";
import { placeInRecording, type Place } from "../places.js";
import { valuesOf } from "../request-values.js";
import { SIZE_LIMIT } from "../storage/read.js";
import { WORD } from "./passing.js";

/** Answers that differ from visit to visit are all held until the end. */
const HELD_PER_STORED = 4;

export interface HeardVisit extends Place, Heard {
  visit: Pick<Visit, "url" | "context">;
  login: AuthState | undefined;
  passwords: string[];
}

export class Recorder {
  readonly order: RecordingOrder;
  readonly visits: HeardVisit[] = [];
  readonly #config: Config;
  readonly #texts = new Map<string, string>();
  readonly #seen = new Set<string>();
  /** Places at which a repeated visit had a new value again. */
  readonly #restless = new Set<string>();
  #bytes = 0;

  constructor(config: Config) {
    this.#config = config;
    this.order = { live: config.recording.live, keep: config.recording.keep };
  }

  /** Gives whether the visit sent a value that no other has. Only a repeat can tell whether the page made that up. */
  add(visit: Visit, heard: Heard, more: Pick<HeardVisit, "login" | "passwords">): boolean {
    const place = placeInRecording(visit, this.#config);
    for (const { answer } of heard.exchanges)
      for (const content of answer ? [answer.body, ...(answer.messages ?? [])] : []) this.#share(content);
    this.visits.push({ ...place, ...heard, ...more, memory: [], visit: { url: visit.url, context: visit.context } });
    const words = heard.exchanges.flatMap(({ request }) =>
      [...valuesOf(request)].flatMap(([name, value]) => {
        const spot = `${request.method} ${name.startsWith("path/") ? "" : withoutQuery(request.url)} ${name}`;
        return (value.match(WORD) ?? []).map((word) => ({ spot, key: `${place.page} ${spot} ${word}` }));
      }),
    );
    const unseen = words.filter(({ key }) => !this.#seen.has(key));
    for (const { key } of unseen) this.#seen.add(key);
    if (visit.isRepeat) for (const { spot } of unseen) if (!spot.includes(" path/")) this.#restless.add(spot);
    return unseen.some(({ spot }) => !this.#restless.has(spot));
  }

  /** Most visits get the same bodies. */
  #share(content: Content): void {
    const known = this.#texts.get(content.text);
    if (known !== undefined) return void (content.text = known);
    this.#texts.set(content.text, content.text);
    if ((this.#bytes += content.text.length) <= LIMITS.recordingBytes * HELD_PER_STORED) return;
    const hint = "Record a few routes at a time with --route, or against less data.";
    throw new StatecraftError(
      "RECORDING_FAILED",
      `The answers are far over a recording's limit of ${SIZE_LIMIT}.`,
      hint,
    );
  }
}
