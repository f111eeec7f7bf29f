// What a later scan recognises a defect by. A finding has one mark for each element that has it, or one for a whole list.
import * as v from "valibot";

const text = v.optional(v.string());
const number = v.optional(v.number());

/** Any of these may change in a harmless edit, apart from `subject`. */
export const cluesSchema = v.object({
  /** What the check speaks of, such as a request. With another subject it is another defect. */
  subject: text,
  file: text,
  component: text,
  role: text,
  name: text,
  text,
  classes: text,
  /** The nearest ancestors, and the last heading before it. */
  within: text,
  heading: text,
  /** That heading's tag. */
  level: text,
  /** The head of its column, or the term that it is the value of. */
  label: text,
  /** The hand-written id or field name of it, or of its nearest ancestor with one. */
  anchor: text,
  /** The landmark around the content that it is in, such as the footer. */
  frame: text,
  /** The finding's message, without what it quotes and measures. */
  how: text,
});

/** Where it is in one cell, and how bad it is there. */
export const measuresSchema = v.object({
  x: number,
  y: number,
  width: number,
  height: number,
  /** In CSS pixels, such as how far something sticks out. */
  size: number,
  /** In a list: the rows that have it, and those that do not. */
  rows: number,
  soundRows: number,
  /** For what only a sweep found: over how many pixels of width it shows. */
  span: number,
  /** 1 if it makes the picture one of something else. */
  spoils: number,
});

export const markSchema = v.object({ clues: cluesSchema, measures: measuresSchema });

export type Clues = v.InferOutput<typeof cluesSchema>;
export type Measures = v.InferOutput<typeof measuresSchema>;
export type Mark = v.InferOutput<typeof markSchema>;
