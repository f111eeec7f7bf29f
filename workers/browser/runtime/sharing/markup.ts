// What the browser itself decides once, as the page loads, by the window or by the colour scheme.
import { BOTH_AXES } from "../../../../src/protocol/sharing.js";
import { everyElement } from "../reach.js";
import { noteFocus } from "./layout.js";
import { dependOn } from "./reads.js";

/** Chromium loads a lazy image once it is at least this near. */
const LAZY_REACH_PX = 1250;

let scrolls = new Map<Element, [left: number, top: number]>();
let images = new Map<HTMLImageElement, { width: number; isFar: boolean }>();

function isFar(image: HTMLImageElement): boolean {
  return image.loading === "lazy" && image.getBoundingClientRect().top > innerHeight + LAZY_REACH_PX;
}

function loadedImages(): HTMLImageElement[] {
  return everyElement<HTMLImageElement>("img").filter((image) => image.complete && image.naturalWidth > 0);
}

/** Call it before Statecraft scrolls the page. */
export function noteMarkup(): void {
  const scrolled = everyElement("*").filter(({ scrollLeft, scrollTop }) => scrollLeft !== 0 || scrollTop !== 0);
  scrolls = new Map(scrolled.map((element) => [element, [element.scrollLeft, element.scrollTop]]));
  if (scrolled.length > 0 || document.querySelector(":target")) dependOn(["size"], "The page scrolls itself.");
  everyElement("[autofocus], :focus").forEach(noteFocus);
  for (const source of everyElement("video source[media], audio source[media]"))
    dependOn(BOTH_AXES, `A <${source.parentElement?.localName}> picks its file once.`);
  if (document.querySelector('meta[http-equiv="accept-ch" i], meta[http-equiv="delegate-ch" i]'))
    dependOn(BOTH_AXES, "The page asks for client hints.");
}

export function scrollBack(): void {
  for (const element of everyElement("*")) {
    const [left, top] = scrolls.get(element) ?? [0, 0];
    if (element.scrollLeft !== left || element.scrollTop !== top) element.scrollTo({ left, top, behavior: "instant" });
  }
}

export function noteImages(): void {
  images = new Map(loadedImages().map((image) => [image, { width: image.naturalWidth, isFar: isFar(image) }]));
}

/** The browser keeps a larger file of a `srcset` than it needs, and a lazy image that it would not have fetched. */
export function hasKeptImage(): boolean {
  return loadedImages().some((image) => {
    const before = images.get(image);
    const picksByWidth = [...(image.closest("picture")?.children ?? [image])].some((each) =>
      /\dw\b/.test(each.getAttribute("srcset") ?? ""),
    );
    return before && ((picksByWidth && image.naturalWidth < before.width) || (isFar(image) && !before.isFar));
  });
}

/** Whether the browser asks for each of these images in any viewport and theme, as it does for a plain <img>. */
export function areAlwaysFetched(urls: string[]): boolean {
  const chosen = everyElement<HTMLImageElement>("img[loading=lazy], img[srcset], picture img");
  const isOfImg = (url: string): boolean =>
    performance.getEntriesByName(url).some((entry) => (entry as PerformanceResourceTiming).initiatorType === "img");
  return urls.every((url) => isOfImg(url) && !chosen.some(({ currentSrc }) => currentSrc === url));
}
