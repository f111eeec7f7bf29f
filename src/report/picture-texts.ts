// The texts in a picture. Kept beside a baseline, they tell later what a changed place used to say.
import { deflateRawSync, inflateRawSync } from "node:zlib";
import * as v from "valibot";
import { LIMITS } from "../shared/limits.js";

const textsSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.array(v.tuple([v.string(), v.number(), v.number(), v.number(), v.number()])),
);

/** The wording, then x, y, width and height in CSS pixels. */
export type PictureText = v.InferOutput<typeof textsSchema>[number];

export function textsFileOf(picture: string): string {
  return picture.replace(/\.png$/, ".texts.json");
}

/** A line a text, so that a review shows which ones changed. */
function format(texts: PictureText[]): string {
  return `[\n${texts.map((text) => JSON.stringify(text)).join(",\n")}\n]\n`;
}

/** Every cell's record holds them, so they are kept small. */
export function packTexts(texts: PictureText[]): string {
  return deflateRawSync(format(texts)).toString("base64");
}

/** Gives the content of the file. */
export function unpackTexts(packed: string): Buffer {
  return inflateRawSync(Buffer.from(packed, "base64"), { maxOutputLength: LIMITS.dataFileBytes });
}

export function parseTexts(file: Buffer): PictureText[] | undefined {
  const result = v.safeParse(textsSchema, new TextDecoder().decode(file));
  return result.success ? result.output : undefined;
}
