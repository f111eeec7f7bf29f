import { sleep } from "./native.js";

export async function awaitLoad(): Promise<void> {
  if (document.readyState === "complete") return;
  await new Promise((resolve) => window.addEventListener("load", resolve, { once: true }));
  // Lets the app's own load listeners run first.
  await sleep(0);
}

export async function awaitFonts(): Promise<void> {
  // A font starts loading only once layout finds text that needs it.
  document.documentElement?.getBoundingClientRect();
  // `ready` also waits for the load event, which a page that is still streaming never has.
  if (document.readyState === "complete") await document.fonts.ready;
  else
    await Promise.allSettled(
      [...document.fonts].filter((font) => font.status === "loading").map((font) => font.loaded),
    );
}
