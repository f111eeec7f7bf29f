import type { Page } from "playwright";

/** Dismisses dialogs and pop-ups, unless the scenario listens for them itself. */
export function dismissInterruptions(page: Page, onDialog: (text: string) => void): void {
  const context = page.context();
  const listeners = (emitter: unknown, event: string): number => (emitter as NodeJS.EventEmitter).listenerCount(event);

  context.on("dialog", (dialog) => {
    if (dialog.type() !== "beforeunload") onDialog(dialog.message());
    if (listeners(context, "dialog") > 1 || listeners(dialog.page() ?? page, "dialog") > 0) return;
    // Dismissing "Leave this page?" would cancel the navigation.
    (dialog.type() === "beforeunload" ? dialog.accept() : dialog.dismiss()).catch(() => {});
  });

  // A one-off listener is gone by the time that ours runs, so interest is noted when it is added.
  let wantsPopups = false;
  page.on("popup", (popup) => {
    if (!wantsPopups) popup.close().catch(() => {});
  });
  for (const emitter of [page, context] as unknown as NodeJS.EventEmitter[]) {
    emitter.on("newListener", (event) => (wantsPopups ||= event === "popup" || event === "page"));
  }
}
