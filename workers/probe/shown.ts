// Pure: finds the values of an answer among a page's texts.
import type { ScreenText } from "../../src/shared/screen.js";

const START_LENGTH = 24;
const MAX_HITS = 3;

/** Too common to say where it came from. */
const EVERYDAY = /^(true|false|null|none|undefined|yes|no|ok|on|off|all|id)$/;

function normalize(text: string): string {
  return text.replace(/\s+/g, " ").trim().toLowerCase();
}

export function withoutMarkup(text: string): string {
  return text
    .replace(/<(script|style)\b[^]*?<\/\1>|<[^<>]*>|&#?\w+;/gi, "\n")
    .replace(/[*#`>|]|\]\([^()]*\)|\[/g, "\n");
}

export class ScreenIndex {
  readonly #texts: string[];
  readonly #joined: string;
  readonly #starts: number[] = [];
  readonly #byToken = new Map<string, number[]>();

  constructor(texts: Pick<ScreenText, "text">[]) {
    this.#texts = [...new Set(texts.map(({ text }) => text))];
    const lines = this.#texts.map(normalize);
    let start = 0;
    for (const [index, line] of lines.entries()) {
      this.#starts.push(start);
      start += line.length + 1;
      // A number counts with or without the marks between its thousands.
      const words = line.replace(/(?<=\d)[,.\s'](?=\d{3}\b)/g, "").match(/[\p{L}\d]{3,}(\.\d+)?/gu) ?? [];
      for (const token of new Set([line, ...words])) {
        const known = this.#byToken.get(token) ?? [];
        if (known.length < MAX_HITS) this.#byToken.set(token, [...known, index]);
      }
    }
    this.#joined = lines.join("\n");
  }

  /** The texts that hold this value. Its start is enough, since an app may shorten a text or render its markup. */
  find(value: string | number): string[] {
    const first =
      withoutMarkup(String(value).slice(0, 500))
        .split("\n")
        .find((part) => part.trim()) ?? "";
    const start = normalize(first).slice(0, START_LENGTH).trim();
    const isSmallNumber = /^[\d.-]+$/.test(start) && start.replace(/\D/g, "").length < 3;
    if (start.length < 2 || isSmallNumber || EVERYDAY.test(start)) return [];
    const isOneWord = /^[\p{L}\d.]+$/u.test(start) && (start.length <= 8 || typeof value === "number");
    const indexes =
      (isOneWord && this.#byToken.get(start)) || (isOneWord && /^[ -~]+$/.test(start) ? [] : this.#search(start));
    return indexes.map((index) => this.#texts[index] as string);
  }

  #search(start: string): number[] {
    const hits: number[] = [];
    for (
      let at = this.#joined.indexOf(start);
      at >= 0 && hits.length < MAX_HITS;
      at = this.#joined.indexOf(start, at + 1)
    ) {
      const next = this.#starts.findIndex((lineStart) => lineStart > at);
      hits.push((next < 0 ? this.#starts.length : next) - 1);
    }
    return hits;
  }
}
