// One walk over the page, as it is rendered: through open shadow roots and slots.
import type { Color } from "../../common/colors.js";
import type { InspectionSettings } from "../../common/inspection.js";
import { unstretched } from "../../common/stretch.js";
import { mainPanel } from "../main-panel.js";
import { intersect, isSubstantial, type Rect } from "./geometry.js";
import { parseColor } from "./parse-color.js";
import { Part } from "./part.js";

const MAX_LINES_A_TEXT = 400;
const TEXT_FIELDS =
  "textarea, input:not([type]), input:is([type=text], [type=email], [type=search], [type=url], [type=tel], [type=number], [type=submit], [type=button])";

export interface Text {
  part: Part;
  /** A field's value has none. */
  node?: Node;
  /** As the app wrote it. */
  value: string;
  fontSize: number;
  color: Color;
  /** A form field's value, whose exact place is not known. */
  isField: boolean;
  /** One a line, about as tall as the letters: all, those not cut off, and those in the picture. */
  lines: Rect[];
  shown: Rect[];
  pictured: Rect[];
}

export interface Survey {
  settings: InspectionSettings;
  picture: Rect;
  /** What can be seen or scrolled to. */
  page: Rect;
  parts: Part[];
  /** Only those of which something is shown. */
  texts: Text[];
  /** Also those that are cut off whole. */
  unclippedTexts: Text[];
  partOf: Map<Element, Part>;
  isExempt(part: Part): boolean;
  /** A full-page picture unrolls the panel that scrolls, and so shows what is below that panel this much lower. */
  dropOf(part: Part): number;
  /** One is in that panel and the other below it, so that they share no place in the picture. */
  areApart(a: Part, b: Part): boolean;
}

function renderedChildren(element: Element): Node[] {
  if (element.shadowRoot) return [...element.shadowRoot.childNodes];
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (element instanceof HTMLDetailsElement && !element.open) return [...element.querySelectorAll(":scope > summary")];
  return assigned.length > 0 ? assigned : [...element.childNodes];
}

function canvasColor(): Color {
  const scheme =
    getComputedStyle(document.documentElement).colorScheme +
    document.querySelector<HTMLMetaElement>("meta[name=color-scheme]")?.content;
  const isDark =
    scheme.includes("dark") && (!scheme.includes("light") || matchMedia("(prefers-color-scheme: dark)").matches);
  return isDark ? [18, 18, 18, 1] : [255, 255, 255, 1];
}

function readText(part: Part, value: string, rects: Rect[], survey: Survey, isField: boolean): Text | undefined {
  const { style } = part;
  if (style.visibility !== "visible") return undefined;
  const fontSize = Number.parseFloat(style.fontSize);
  // A line's box is taller than its letters, and boxes overlap where letters do not.
  const lines = rects.slice(0, MAX_LINES_A_TEXT).map(({ left, right, top, bottom }) => {
    const margin = part.isRotated ? 0 : Math.max((bottom - top) * 0.15, (bottom - top - fontSize * 0.75) / 2);
    return { left, right, top: top + margin, bottom: bottom - margin };
  });
  const within = (bounds: Rect): Rect[] => lines.map((line) => intersect(line, bounds)).filter(isSubstantial);
  const reach = part.inner.cutter ? part.inner.cut : part.layer?.position === "fixed" ? survey.picture : survey.page;
  const isOffCanvas =
    part.inner.cutter &&
    !isSubstantial(intersect(part.inner.view, survey.page)) &&
    !isBelow(part.inner.view, survey.page);
  const shown = isOffCanvas ? [] : within(reach);
  if (lines.length === 0) return undefined;
  const color = parseColor(part.element instanceof SVGElement ? style.fill : style.webkitTextFillColor);
  const drop = survey.dropOf(part);
  const pictured = within(intersect(part.inner.view, survey.picture));
  return {
    part,
    value: unstretched(value),
    fontSize,
    color,
    isField,
    lines,
    shown,
    pictured: drop ? pictured.map((line) => ({ ...line, top: line.top + drop, bottom: line.bottom + drop })) : pictured,
  };
}

/** Inside a scrolling panel, things lie below the page's own end and can still be reached. */
function isBelow(rect: Rect, page: Rect): boolean {
  return rect.right > page.left && rect.left < page.right && rect.right > rect.left;
}

function fieldText(part: Part, survey: Survey): Text | undefined {
  const { value } = part.element as HTMLInputElement;
  const { left, right, top, bottom } = part.rect;
  const padding = Number.parseFloat(part.style.paddingLeft) + 3;
  const isMultiline = part.element.localName === "textarea";
  const lineBottom = isMultiline
    ? top + Number.parseFloat(part.style.paddingTop) * 2 + Number.parseFloat(part.style.fontSize) * 1.4
    : bottom;
  return value.trim()
    ? readText(part, value, [{ left: left + padding, right: right - padding, top, bottom: lineBottom }], survey, true)
    : undefined;
}

function frames(settings: InspectionSettings): Pick<Survey, "picture" | "page"> {
  const { scrollWidth, scrollHeight, clientWidth } = document.scrollingElement ?? document.documentElement;
  const { width = innerWidth, height = innerHeight } = window.visualViewport ?? {};
  const left =
    -scrollX - (getComputedStyle(document.documentElement).direction === "rtl" ? scrollWidth - clientWidth : 0);
  return {
    picture: { left: 0, top: 0, right: width, bottom: settings.fullHeight ?? height },
    page: { left, top: -scrollY, right: left + scrollWidth, bottom: Math.max(height, scrollHeight - scrollY) },
  };
}

export function surveyPage(settings: InspectionSettings): Survey {
  const exempt = new Set<Part | undefined>();
  const unrolled = settings.fullHeight === undefined ? undefined : mainPanel();
  const seam = unrolled?.getBoundingClientRect().bottom ?? Infinity;
  const drop = (settings.fullHeight ?? innerHeight) - innerHeight;
  const survey: Survey = {
    settings,
    ...frames(settings),
    parts: [],
    texts: [],
    unclippedTexts: [],
    partOf: new Map(),
    isExempt: (part) => exempt.has(part),
    dropOf: ({ isInUnrolled, rect }) => (!isInUnrolled && rect.top >= seam - 1 ? drop : 0),
    areApart: (a, b) => (a.isInUnrolled && survey.dropOf(b) > 0) || (b.isInUnrolled && survey.dropOf(a) > 0),
  };
  const canvas = canvasColor();
  const range = document.createRange();
  const stack: [Node, Part | undefined][] = [[document.documentElement, undefined]];
  for (let next; (next = stack.pop());) {
    const [node, parent] = next;
    let text: Text | undefined;
    if (node instanceof Element) {
      const style = getComputedStyle(node);
      if (
        style.display === "none" ||
        (node instanceof SVGElement && !node.matches("svg, g, text, tspan, a, foreignObject"))
      )
        continue;
      const part = new Part(node, style, parent, canvas, node === unrolled);
      survey.parts.push(part);
      survey.partOf.set(node, part);
      if (exempt.has(parent) || settings.exempt.some((selector) => node.matches(selector))) exempt.add(part);
      if (
        part.opacity < 0.05 ||
        style.contentVisibility === "hidden" ||
        (part.isTransformed && style.backfaceVisibility === "hidden" && part.isRotated)
      )
        continue;
      if (node.matches(TEXT_FIELDS)) text = fieldText(part, survey);
      else if (node.localName !== "select")
        for (const child of renderedChildren(node).reverse()) stack.push([child, part]);
    } else if (parent && node.nodeType === Node.TEXT_NODE && node.nodeValue?.trim()) {
      range.setStart(node, node.nodeValue.search(/\S/));
      range.setEnd(node, node.nodeValue.trimEnd().length);
      text = readText(parent, node.nodeValue.trim(), [...range.getClientRects()], survey, false);
      if (text) text.node = node;
    }
    if (text) survey.unclippedTexts.push(text);
    if (text?.shown.length) survey.texts.push(text);
  }
  return survey;
}
