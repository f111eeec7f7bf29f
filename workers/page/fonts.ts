export async function awaitFonts(): Promise<void> {
  // A font starts loading only once layout finds text that needs it.
  document.documentElement?.getBoundingClientRect();
  await document.fonts.ready;
}
