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
  await document.fonts.ready;
}
