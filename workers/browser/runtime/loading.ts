import { sleep } from "./native.js";

export async function awaitLoad(): Promise<void> {
  if (document.readyState === "complete") return;
  await new Promise((resolve) => window.addEventListener("load", resolve, { once: true }));
  // Lets the app's own load listeners run first.
  await sleep(0);
}

const loadedByScript = new Map<FontFace, Promise<unknown>>();

/** Such a font is used only if it comes within a moment, which is up to the machine's speed. */
function useWheneverItComes(face: FontFace): void {
  if (face.display === "optional" || face.display === "fallback") face.display = "swap";
}

export function watchFonts(): void {
  // Once a font has come too late, the browser ignores a change of its `display`.
  const useAll = (): void => document.fonts.forEach(useWheneverItComes);
  document.fonts.addEventListener("loading", useAll);
  // That event does not come again for the fonts of a stylesheet that arrives meanwhile.
  document.addEventListener("load", ({ target }) => target && "sheet" in target && useAll(), true);
  // A script may load a face first, and add it to the document only then.
  // oxlint-disable-next-line typescript/unbound-method
  FontFace.prototype.load = new Proxy(FontFace.prototype.load, {
    apply(load, face: FontFace): Promise<FontFace> {
      useWheneverItComes(face);
      const loading = load.call(face);
      loadedByScript.set(
        face,
        loading.catch(() => {}).then(() => sleep(0)),
      );
      return loading;
    },
  });
}

/** The families of which a face failed and none loaded. */
function findMissingFonts(): string[] {
  const faces = [...document.fonts, ...loadedByScript.keys()];
  const loaded = new Set(faces.filter(({ status }) => status === "loaded").map(({ family }) => family));
  // A framework's fallback face only borrows a font of the machine's.
  const missing = faces.filter(
    ({ status, family }) => status === "error" && !loaded.has(family) && !/fallback/i.test(family),
  );
  return [...new Set(missing.map(({ family }) => family.replace(/^"|"$/g, "")))];
}

/** Gives the families that are missing. */
export async function awaitFonts(): Promise<string[]> {
  await Promise.all(loadedByScript.values());
  document.fonts.forEach(useWheneverItComes);
  // A font starts loading only once layout finds text that needs it.
  document.documentElement?.getBoundingClientRect();
  // `ready` also waits for the load event, which a page that is still streaming never has.
  if (document.readyState === "complete") await document.fonts.ready;
  else
    await Promise.allSettled(
      [...document.fonts].filter((font) => font.status === "loading").map((font) => font.loaded),
    );
  return findMissingFonts();
}
