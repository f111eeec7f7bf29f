import { one, setAddress, shownTiles, tiles, valuesOf, type Tile } from "./page.js";

export const inspector = one<HTMLDialogElement>("#inspector");
const stage = one("#stage");
const viewButtons = [...inspector.querySelectorAll<HTMLButtonElement>("[data-view]")];
export let current: Tile | undefined;
let details: string | undefined;

/** Where scripts run, the details are one long text, which a browser loads far faster than it would their elements. */
function detailMarkup(id: string): string {
  const text = (details ??= one("#details").textContent);
  const start = text.indexOf(`<section class="detail" id="${id}"`);
  return text.slice(start, text.indexOf("</section>", start));
}

export function say(text: string): void {
  one("#position").textContent = text;
}

export function inspect(tile: Tile | undefined): void {
  if (!tile) return;
  const hadFocus = inspector.contains(document.activeElement) && !stage.contains(document.activeElement);
  current = tile;
  stage.innerHTML = detailMarkup(tile.element.hash.slice(1));
  inspector.classList.toggle("has-diff", stage.querySelector(".diff") !== null);
  for (const command of stage.querySelectorAll(".command"))
    command.append(one<HTMLTemplateElement>("#copy").content.cloneNode(true));
  if (!inspector.open) inspector.showModal();
  if (!hadFocus) stage.querySelector<HTMLElement>(".picture")?.focus({ preventScroll: true });
  const shown = shownTiles();
  say(shown.includes(tile) ? `${shown.indexOf(tile) + 1} of ${shown.length}` : "Hidden by the filters");
  setAddress("hash", tile.element.hash);
  revealFinding();
}

function revealFinding(): void {
  if (inspector.classList.contains("zoomed"))
    stage.querySelector(".boxes rect")?.scrollIntoView({ block: "center", inline: "center" });
}

export function toggleZoom(): void {
  one("#zoom").ariaPressed = String(inspector.classList.toggle("zoomed"));
  revealFinding();
}

export function chooseView(chosen: HTMLElement | undefined): void {
  if (!chosen) return;
  inspector.dataset.view = chosen.dataset.view;
  for (const button of viewButtons) button.ariaPressed = String(button === chosen);
}

export function nextView(): void {
  chooseView(viewButtons[(viewButtons.findIndex((button) => button.ariaPressed === "true") + 1) % viewButtons.length]);
}

export function copyCommand(command: Element | null): void {
  const code = command?.querySelector("code");
  if (!code) return;
  // Selected too, for a browser that denies the clipboard.
  getSelection()?.selectAllChildren(code);
  navigator.clipboard?.writeText(code.textContent).then(
    () => say("Copied"),
    () => {},
  );
}

export function isProblem(tile: Tile): boolean {
  return valuesOf(tile, "cause").length > 0;
}

function inspectHash(hash: string): void {
  const tile = hash.startsWith("#cell-") ? document.getElementById(hash.replace("#cell-", "tile-")) : null;
  if (tile) inspect(tiles.find(({ element }) => element === tile));
  else inspector.close();
}

function onClick(event: MouseEvent): void {
  const target = event.target as HTMLElement;
  if (target === inspector) return inspector.close();
  if (target.matches(".copy")) return copyCommand(target.parentElement);
  if (target.matches("button[data-view]")) return chooseView(target);
  const link = target.closest<HTMLAnchorElement>('a[href^="#"], a.frame');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.matches(".frame")) toggleZoom();
  else inspectHash(link.hash);
}

export function startInspector(): void {
  const slider = one<HTMLInputElement>("#split");
  slider.addEventListener("input", () => inspector.style.setProperty("--split", `${slider.value}%`));
  document.addEventListener("click", onClick);
  window.addEventListener("hashchange", () => inspectHash(location.hash));
  inspector.addEventListener("close", () => {
    if (inspector.open) return;
    setAddress("hash", "");
    // Back in the grid, the work goes on where the inspector ended.
    current?.element.focus();
  });
  inspectHash(location.hash);
}
