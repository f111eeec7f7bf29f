// Pure: whether two pages are one kind of page, by how they are built and what they ask for.
import { unescape } from "node:querystring";
import type { Probe, ProbedCall } from "../../../protocol/probe.js";
import { overlap } from "../../../shared/overlap.js";
import { wordingOf } from "../../../shared/screen.js";
import { queryOf, segmentsOf } from "./links.js";

export interface Page {
  url: string;
  probe: Probe;
}

export interface Likeness {
  /** From 0 to 1: of the elements in their content, and of the labels that are not data. */
  structure: number;
  labels: number;
  /** Undefined if neither has a request that the rest of the app lacks. */
  requests: "same" | "different" | undefined;
  /** Each asks for one record by the name in its address, and in the same way. */
  asksByName: boolean;
  /** Apart from what the address or the data put there. */
  headings: "same" | "different" | undefined;
}

interface Traits {
  templates: string[];
  recordTemplates: string[];
  shape: string[];
  labels: string[];
  heading: string;
}

function namesOf(url: string): string[] {
  return [...segmentsOf(url).map((segment) => unescape(segment)), ...queryOf(url).map(([, value]) => value)];
}

/** What this page's address has and the other's lacks is replaced, so that two records ask alike. */
function templateOf({ method, url, operation }: ProbedCall, own: string[]): string {
  const path = unescape(url)
    .split("/")
    .map((segment) => (own.includes(segment.replace(/\.\w+$/, "")) || own.includes(segment) ? "*" : segment));
  return [method, path.join("/").replace(/\*(\/\*)+/g, "*"), operation].join(" ");
}

function describe({ url, probe }: Page, other: Page, rest: Probe | undefined): Traits {
  const own = namesOf(url).filter((name) => !namesOf(other.url).includes(name));
  const known = new Set(rest?.calls.map((call) => templateOf(call, [])));
  const calls = probe.calls.filter((call) => !call.ruling && !known.has(templateOf(call, [])));
  const data = new Set(probe.calls.flatMap(({ shownIn }) => shownIn));
  const fixedPart = (text: string): string =>
    data.has(text)
      ? ""
      : wordingOf(own.reduce((left, name) => left.replaceAll(name.toLowerCase(), ""), text.toLowerCase())).trim();
  return {
    templates: calls.map((call) => templateOf(call, own)),
    recordTemplates: calls
      .filter(({ isPagesRecord, shownIn, listShownIn }) => isPagesRecord && shownIn.length > listShownIn.length)
      .map((call) => templateOf(call, own)),
    shape: calls.flatMap(({ shape }) => shape),
    labels: probe.labels.map(fixedPart).filter(Boolean),
    heading: fixedPart(probe.heading),
  };
}

/** `rest` is a page of another kind, which shows what all pages have. */
export function likenessOf(a: Page, b: Page, rest: Probe | undefined): Likeness {
  const [first, second] = [describe(a, b, rest), describe(b, a, rest)];
  const asksAlike =
    overlap(first.templates, second.templates) >= 0.6 &&
    (first.shape.length === 0 || second.shape.length === 0 || overlap(first.shape, second.shape) >= 0.5);
  return {
    asksByName: first.recordTemplates.some((template) => second.recordTemplates.includes(template)),
    structure: overlap(a.probe.parts, b.probe.parts, rest?.parts),
    labels: overlap(
      first.labels,
      second.labels,
      rest?.labels.map((label) => wordingOf(label.toLowerCase())),
    ),
    requests: first.templates.length + second.templates.length === 0 ? undefined : asksAlike ? "same" : "different",
    headings:
      first.heading + second.heading === "" ? undefined : first.heading === second.heading ? "same" : "different",
  };
}
