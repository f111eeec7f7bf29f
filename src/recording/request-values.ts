// Pure: a request as named values, whatever their order and their encoding.
import { createHash } from "node:crypto";
import { unescape } from "node:querystring";
import { decodeJson, isJson, mapJsonValues } from "./json-values.js";
import type { Sent } from "./model.js";

/** ISO 8601, or seconds or milliseconds since 1970. */
export const TIME = /\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]*(?:Z|[+-]\d\d:\d\d)?|\b[12]\d{9}(?:\d{3})?\b(?:\.\d+)?/g;
/** `{{any:1}}` for a value that the page makes up, `{{now-3600s}}` for a time, `{{secret}}` for any credential, and `{{secret:1a2b3c}}` for the one value with that digest. */
export const MARKER = /\{\{(?:any:\d+|secret(?::[\da-f]+)?|now(?:[+-]\d+s)?)\}\}/g;
/** Takes the place of each request's own. */
export const BOUNDARY = "boundary";

/** `place` is such as "path/2", "query/page" or "body/variables/id". */
export type EditPlace = (value: string, place: string) => string;

/** Enough to tell two values apart, and too little to find one. */
export function hiddenValue(value: string): string {
  return `{{secret:${createHash("sha256").update(value).digest("hex").slice(0, 6)}}}`;
}

export function timeOf(text: string): number {
  return text.includes(":") ? Date.parse(text) : Number(text) * (Number(text) < 1e10 ? 1000 : 1);
}

function mapText(text: string, place: string, edit: EditPlace): string {
  const packed = /^eyJ[\w+/-]+=*$/.test(text) ? decodeJson(text) : undefined;
  if (packed !== undefined) {
    const mapped = mapText(packed, place, edit);
    return mapped === packed ? text : Buffer.from(mapped).toString("base64url");
  }
  // Socket.IO puts a packet's type, its namespace and its number before the JSON.
  const [, prefix = "", json = ""] = /^(\d+(?:\/[^,]*,\d*)?)?([^]*)$/.exec(text) ?? [];
  if (!isJson(json)) return edit(text, place);
  const rest = mapJsonValues(json, (value, { path }) => edit(value, [place, ...path].join("/")));
  return (prefix && edit(prefix, `${place}:packet`)) + rest;
}

function mapEncoded(encoded: string, map: (text: string) => string, isForm: boolean): string {
  const text = unescape(isForm ? encoded.replaceAll("+", " ") : encoded);
  const mapped = map(text);
  if (mapped === text) return encoded;
  return encodeURIComponent(mapped.toWellFormed()).replace(/%7B%7B[\w%-]+%7D%7D/g, unescape);
}

function mapPairs(pairs: string, place: string, edit: EditPlace): string {
  const counts = new Map<string, number>();
  const mapped = pairs.split("&").map((pair) => {
    const [, key = "", value = ""] = /^(?:([^=]*=))?([^]*)$/.exec(pair) ?? [];
    const name = unescape(key.slice(0, -1));
    const count = counts.set(name, (counts.get(name) ?? 0) + 1).get(name);
    const own = `${place}/${name}${count === 1 ? "" : `#${count}`}`;
    return pair && key + mapEncoded(value, (text) => mapText(text, own, edit), true);
  });
  return mapped.join("&");
}

function mapBody({ body, headers: { "content-type": type = "" } }: Sent, edit: EditPlace): string {
  const text = body?.text ?? "";
  if (body?.isBinary) return edit(text, "body");
  if (type.includes("urlencoded") && !isJson(text)) return mapPairs(text, "body", edit);
  if (!type.startsWith("multipart/")) return mapText(text, "body", edit);
  const parts = text.split(`--${BOUNDARY}`).map((part, index) =>
    part.replace(/^([^]*?\r\n\r\n)([^]*)(?=\r\n$)/, (_, head: string, value: string) => {
      const name = /name="([^"]*)"/.exec(head)?.[1] ?? "";
      return head + mapText(value, `body/${index}/${name}`, edit);
    }),
  );
  return parts.join(`--${BOUNDARY}`);
}

export function mapRequest(request: Sent, edit: EditPlace): Sent {
  const [, origin = "", path = "", query] = /^(\w+:\/\/[^/?]*)([^?]*)(?:\?([^]*))?$/.exec(request.url) ?? [];
  const segments = path
    .split("/")
    .map((segment, index) =>
      index === 0 ? segment : mapEncoded(segment, (text) => edit(text, `path/${index}`), false),
    );
  const headers = Object.entries(request.headers).map(
    ([name, value]) => [name, name === "content-type" ? value : edit(value, `header/${name}`)] as const,
  );
  return {
    ...request,
    url: origin + segments.join("/") + (query === undefined ? "" : `?${mapPairs(query, "query", edit)}`),
    headers: Object.fromEntries(headers),
    body: request.body && { ...request.body, text: mapBody(request, edit) },
  };
}

const known = new WeakMap<Sent, Map<string, string>>();

export function valuesOf(request: Sent): Map<string, string> {
  const values = known.get(request) ?? new Map<string, string>();
  if (!known.has(request)) mapRequest(request, (value, place) => (values.set(place, value), value));
  known.set(request, values);
  return values;
}

/** What two requests must share before their values are compared. */
export function channelOf({ method, url, type, isAnonymous }: Sent): string {
  const kind = type === "websocket" || type === "eventsource" ? type : "";
  return [method, /^\w+:\/\/[^/?]*/.exec(url)?.[0], kind, isAnonymous ? "anonymous" : ""].join(" ");
}

/** The places where a protocol numbers a call only so that its answer can be told from the others. */
export function callIdsOf(request: Sent): Map<string, string> {
  const values = valuesOf(request);
  const isCallId = ([place]: [string, string]): boolean => {
    const call = /^(body(?:\/\d+)?)\/id$/.exec(place)?.[1];
    if (call === undefined) return false;
    const verb = values.get(`${call}/type`) ?? values.get(`${call}/method`) ?? "";
    const isOfLibrary = values.has(`${call}/payload/query`) || values.has(`${call}/params/path`);
    return values.has(`${call}/jsonrpc`) || (isOfLibrary && /^(subscribe|start|query|subscription)$/.test(verb));
  };
  return new Map([...values].filter(isCallId));
}

const questions = new WeakMap<Sent, Map<string, string>>();

/** The values that say what is asked for. */
export function questionOf(request: Sent): Map<string, string> {
  if (!questions.has(request)) questions.set(request, readQuestion(request));
  return questions.get(request) as Map<string, string>;
}

function readQuestion(request: Sent): Map<string, string> {
  const ids = callIdsOf(request);
  const asked = [...valuesOf(request)].flatMap(([place, value]): [string, string][] => {
    if (ids.has(place) || place.includes("/extensions/clientLibrary/")) return [];
    if (place === "body:packet") return [[place, value.replace(/^(42(?:\/[^,]*,)?)\d+$/, "$1")]];
    const isGraphql = place.endsWith("/query") && /^\s*(query|subscription|mutation|fragment|\{)[^"]*$/.test(value);
    return [
      [
        place,
        isGraphql
          ? value
              .replace(/[\s,]+/g, " ")
              .replace(/ ?(\W) ?/g, "$1")
              .trim()
          : value,
      ],
    ];
  });
  return new Map(asked);
}

/** The same for two requests that ask alike. */
export function identityOf(request: Sent): string {
  const values = [...questionOf(request)];
  const isPath = ([place]: [string, string]): boolean => place.startsWith("path/");
  const rest = values.filter((each) => !isPath(each)).toSorted(([a], [b]) => (a < b ? -1 : 1));
  return JSON.stringify([values.filter(isPath).map(([, value]) => value), channelOf(request), rest]);
}
