import { DROPPED_ERRORS_MARK } from "../../common/page-messages.js";
import { noteLogged } from "./fallback.js";

/** Caps a console flood at its source. Every message that leaves the page takes time from all the other cells. */
export function limitConsole(): void {
  const MAX_CALLS = 1000;
  const MAX_LENGTH = 100_000;
  const report = console.debug.bind(console);
  let dropped = 0;

  function reportDropped(): void {
    report(DROPPED_ERRORS_MARK + dropped);
    dropped = 0;
  }

  for (const method of ["error", "warn", "log", "info", "debug"] as const) {
    let calls = 0;
    console[method] = new Proxy(console[method], {
      apply(original, self, values: unknown[]): void {
        if (method === "error") noteLogged(values);
        if (++calls <= MAX_CALLS) {
          original.apply(
            self,
            values.map((value) => (typeof value === "string" ? value.slice(0, MAX_LENGTH) : value)),
          );
        } else if (method === "error" && ++dropped === 1) queueMicrotask(reportDropped);
      },
    });
  }
}
