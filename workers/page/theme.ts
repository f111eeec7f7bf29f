/** Runs in the page before its own scripts, possibly before <html> exists. */
export function applyTheme(theme: string): void {
  function apply(): boolean {
    const root: HTMLElement | null = document.documentElement;
    root?.setAttribute("data-theme", theme);
    return root !== null;
  }
  if (apply()) return;
  const observer = new MutationObserver(() => {
    if (apply()) observer.disconnect();
  });
  observer.observe(document, { childList: true });
}
