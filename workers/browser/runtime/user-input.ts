// What a login's script has typed and pressed in this document.
import type { UserInput } from "../../common/page-messages.js";
import { realTimeOf } from "./native.js";

const fields = new Map<HTMLInputElement, string>();
let lastPress: { name: string; url: string } | undefined;

export function watchInput(): void {
  function notePress(event: Event): void {
    if (event.isTrusted && (!(event instanceof KeyboardEvent) || event.key === "Enter"))
      lastPress = { name: `${performance.timeOrigin} ${realTimeOf(event)}`, url: location.href };
  }
  function noteValue(event: Event): void {
    const [field] = event.composedPath();
    if (field instanceof HTMLInputElement) fields.set(field, field.value);
  }
  addEventListener("input", noteValue, true);
  for (const type of ["click", "keydown"]) addEventListener(type, notePress, true);
}

export function readInput(): UserInput {
  const password = [...fields].find(([{ type }]) => type === "password")?.[1];
  return {
    typed: [...fields.values()],
    password,
    press: lastPress?.url === location.href ? lastPress.name : undefined,
  };
}
