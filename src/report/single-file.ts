// Pure: how a single HTML file holds the files of a report's folder.
import { gunzipSync, gzipSync } from "node:zlib";
import { LIMITS } from "../shared/limits.js";

export const SINGLE_FILE_VERSION = 1;

const END = /<template data-statecraft-file="(\d+)"><\/template>/;
/** A crop is its own image, so that it shows where scripts are off. */
const FILE = /<(?:template|img) data-file="([^"<>]+)"(?:>| src="data:image\/png;base64,)([A-Za-z\d+/=]*)/g;

/** `paths` are as a report names them. Equal pictures are stored once, under all their names. */
export function embedFile(paths: string[], content: Buffer): string {
  const stored = paths[0]?.endsWith(".json") ? gzipSync(content) : content;
  return `<template data-file="${paths.join(" ")}">${stored.toString("base64")}</template>\n`;
}

/** The start of an image's tag. */
export function embedImage(path: string, content: Buffer): string {
  return `<img data-file="${path}" src="data:image/png;base64,${content.toString("base64")}"`;
}

/** It comes last, so a download that broke off lacks it. */
export const END_MARK = `<template data-statecraft-file="${SINGLE_FILE_VERSION}"></template>\n`;

export function versionOf(html: string): number | undefined {
  const [, version] = END.exec(html) ?? [];
  return version === undefined ? undefined : Number(version);
}

export function* extractFiles(html: string): Generator<[path: string, content: Buffer]> {
  for (const [, paths = "", text = ""] of html.matchAll(FILE)) {
    const stored = Buffer.from(text, "base64");
    for (const path of paths.split(" "))
      yield [path, path.endsWith(".json") ? gunzipSync(stored, { maxOutputLength: LIMITS.reportBytes }) : stored];
  }
}
