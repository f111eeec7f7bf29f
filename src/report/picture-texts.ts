// The texts in a picture. Kept beside a baseline, they tell later what a changed place used to say.
import { deflateRawSync, inflateRawSync } from "node:zlib";
import * as v from "valibot";
import { LIMITS } from "../shared/limits.js";

const listSchema = v.array(v.tuple([v.string(), v.number(), v.number(), v.number(), v.number()]));

/** The wording, then x, y, width and height in CSS pixels. */
export type PictureText = v.InferOutput<typeof listSchema>[number];

function toList({ texts }: { version: 2; texts: Record<string, string> }): PictureText[] {
  return Object.entries(texts).map(([place, wording]) => {
    const [x = 0, y = 0, width = 0, height = 0] = (place.match(/-?\d+/g) ?? []).map(Number);
    return [wording, x, y, width, height];
  });
}

/** Version 1 was the bare list. */
const textsSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.union([
    listSchema,
    v.pipe(v.object({ version: v.literal(2), texts: v.record(v.string(), v.string()) }), v.transform(toList)),
  ]),
);

export function textsFileOf(picture: string): string {
  return picture.replace(/\.png$/, ".texts.json");
}

/** A line a text, so that a review shows which ones changed. It has no list, which a formatter would lay out anew. */
export function formatTexts(list: PictureText[]): string {
  const texts: Record<string, string> = {};
  for (const [wording, x, y, width, height] of list) {
    let place = `${x},${y} ${width}x${height}`;
    while (place in texts) place += "+";
    texts[place] = wording;
  }
  return `${JSON.stringify({ version: 2, texts }, null, 2)}\n`;
}

/** Every cell's record holds them, so they are kept small. */
export function packTexts(texts: PictureText[]): string {
  return deflateRawSync(JSON.stringify(texts)).toString("base64");
}

export function unpackTexts(packed: string): PictureText[] {
  return parseTexts(inflateRawSync(Buffer.from(packed, "base64"), { maxOutputLength: LIMITS.dataFileBytes })) ?? [];
}

export function parseTexts(file: Buffer): PictureText[] | undefined {
  const result = v.safeParse(textsSchema, new TextDecoder().decode(file));
  return result.success ? result.output : undefined;
}
