// Bundled, and run in every frame of a cell whose mode changes the page.
import { MODE_KEY } from "../common/page-messages.js";
import { builtInMode } from "../modes/registry.js";

export function install(id: string, origin: string): void {
  if (window.origin === origin)
    Object.defineProperty(window, Symbol.for(MODE_KEY), { value: builtInMode(id)?.inPage?.(), configurable: true });
}
