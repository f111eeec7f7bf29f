import { isUnderBox } from "../browser/survey/cover.js";
import { suspect, type Suspect } from "../browser/survey/describe.js";
import { intersect, isSubstantial } from "../browser/survey/geometry.js";
import type { Part } from "../browser/survey/part.js";
import type { Survey } from "../browser/survey/survey.js";
import type { Check } from "./check.js";

async function failedSource({ element, hasImage, style }: Part, failedImages: string[]): Promise<string | undefined> {
  if (hasImage) {
    const { backgroundImage } = style;
    const failed = failedImages.find((url) => backgroundImage.includes(`"${url}"`));
    if (failed) return failed;
  }
  if (!(element instanceof HTMLImageElement) || !element.complete || element.naturalWidth > 0 || !element.currentSrc)
    return undefined;
  const isTrackingPixel = element.getAttribute("width") === "1" || element.getAttribute("width") === "0";
  // An SVG can load well and still have no natural size.
  return isTrackingPixel
    ? undefined
    : element.decode().then(
        () => undefined,
        () => element.currentSrc,
      );
}

async function findBrokenImages(survey: Survey): Promise<Suspect[]> {
  const found: Suspect[] = [];
  for (const part of survey.parts) {
    if (!part.hasImage && part.element.localName !== "img") continue;
    const rect = intersect(part.rect, part.outer.cut);
    const isReachable = isSubstantial(rect) && rect.right > survey.page.left && rect.left < survey.page.right;
    if (!isReachable || part.opacity < 0.05 || part.style.visibility !== "visible" || survey.isExempt(part)) continue;
    const source = await failedSource(part, survey.settings.failedImages);
    if (!source || (!part.hasImage && isUnderBox(part, rect, survey))) continue;
    const name = source.startsWith("data:") ? "in a data: URL" : source.replace(location.origin, "").slice(0, 300);
    // The start of its file's name, since a build changes the folder, the hash and the query.
    const subject = /\/(\p{L}+)[^/]*$/u.exec(name.replace(/\?.*/, ""))?.[1];
    found.push({ ...suspect(part, rect, `The image ${name} failed to load.`), subject });
  }
  return found;
}

export const brokenImage: Check<"broken-image"> = {
  id: "broken-image",
  firesWhen: "A visible image or background image failed to load.",
  defaultLevel: "warn",
  rank: 100,
  // The images of one folder.
  sharedRoot: (message) => /^The image ([^\s?]+\/)/.exec(message)?.[1],
  looksIntoFrames: true,
  blames: "content",
  inPage: findBrokenImages,
};
