// What the browser itself decides once, as the page loads, by the window or by the colour scheme.
import { BOTH_AXES } from "../../../../src/protocol/sharing.js";
import { everyElement } from "../reach.js";
import { dependOn, noteMeasure, noteMediaQuery, noteRead } from "./evidence.js";

let scrolls = new Map<Element, [left: number, top: number]>();
let images = new Map<HTMLImageElement, number>();

/** An element takes the focus only if it shows, and the page scrolls to it unless all of it does. */
function noteAutofocus(element: Element): void {
  noteRead(element, "autofocus", "Its autofocus shows in only some cells.", () => {
    const { top, left, bottom, right } = element.getBoundingClientRect();
    const isInView = top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
    return [element.checkVisibility({ visibilityProperty: true }), isInView].join();
  });
}

function loadedImages(): HTMLImageElement[] {
  return everyElement<HTMLImageElement>("img").filter((image) => image.complete && image.naturalWidth > 0);
}

/** Call it before Statecraft scrolls the page. */
export function noteMarkup(): void {
  const scrolled = everyElement("*").filter(({ scrollLeft, scrollTop }) => scrollLeft !== 0 || scrollTop !== 0);
  scrolls = new Map(scrolled.map((element) => [element, [element.scrollLeft, element.scrollTop]]));
  if (scrolled.length > 0 || document.querySelector(":target")) noteMeasure("The page scrolls itself.");
  everyElement("[autofocus]").forEach(noteAutofocus);
  for (const { media, localName } of everyElement<HTMLLinkElement>(
    ":is(video, audio) source[media], link[rel*=load][media]",
  ))
    noteMediaQuery(media, `A <${localName}> is fetched by the media query ${media}.`);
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
  images = new Map(loadedImages().map((image) => [image, image.naturalWidth]));
}

/** The browser keeps a larger file of a `srcset` than it needs. */
export function hasKeptImage(): boolean {
  return loadedImages().some((image) => {
    const picksByWidth = [...(image.closest("picture")?.children ?? [image])].some((each) =>
      /\dw\b/.test(each.getAttribute("srcset") ?? ""),
    );
    return picksByWidth && image.naturalWidth < (images.get(image) ?? 0);
  });
}

/** Whether the browser asks for each of these images in any viewport and theme, as it does for a plain <img>. */
export function areAlwaysFetched(urls: string[]): boolean {
  const chosen = everyElement<HTMLImageElement>("img[loading=lazy], img[srcset], picture img");
  const isOfImg = (url: string): boolean =>
    performance.getEntriesByName(url).some((entry) => (entry as PerformanceResourceTiming).initiatorType === "img");
  return urls.every((url) => isOfImg(url) && !chosen.some(({ currentSrc }) => currentSrc === url));
}
