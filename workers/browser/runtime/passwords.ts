// Tells the thread of each password as it is typed, whether by a step, a hook or a login, so that no report quotes it.
import { PASSWORD_MARK } from "../../common/page-messages.js";

/** For a field that shows its text, as one does after "Show password". */
const SECRET_NAME = /passw|passphrase|passcode|pwd|secret|token|api.?key|one-time-code|\b(pw|pass|pin|otp)\b/i;

function isSecret(field: HTMLInputElement | HTMLTextAreaElement): boolean {
  const hasDots = /disc|circle|square/.test(getComputedStyle(field).getPropertyValue("-webkit-text-security"));
  return field.type === "password" || hasDots || SECRET_NAME.test(`${field.id} ${field.name} ${field.autocomplete}`);
}

export function watchPasswords(): void {
  // oxlint-disable-next-line no-console
  const report = console.debug.bind(console);
  const told = new WeakMap<EventTarget, string>();
  function tell(event: Event): void {
    const [field] = event.composedPath();
    if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return;
    if (/^(checkbox|radio|range|file)$/.test(field.type) || !(told.has(field) || isSecret(field))) return;
    const isOneMoreKey = told.get(field) === field.value.slice(0, -1);
    told.set(field, field.value);
    if (field.value) report(`${PASSWORD_MARK}${isOneMoreKey ? "+" : "="} ${field.value}`);
  }
  addEventListener("input", tell, true);
}
