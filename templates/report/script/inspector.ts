import { currentAddress, currentPlace, setAddress } from "./address.js";
import { all, one, say, sayGone, shownTiles, tiles, type Tile } from "./page.js";
import { chooseSpot, chooseView, isSliding, shownPanes, showPictures, zoomAt } from "./pictures.js";
import { stopRestoring } from "./scroll.js";
import { connectToSource } from "./source.js";

export const inspector = one<HTMLDialogElement>("#inspector");
const stage = one("#stage");
export let current: Tile | undefined;
let details: string | undefined;

/** Where scripts run, the details are one long text, which a browser loads far faster than it would their elements. */
function detailMarkup(id: string): string {
  const text = (details ??= one("#details").textContent);
  const start = text.indexOf(`<section class="detail" id="${id}"`);
  return text.slice(start, text.indexOf("</section>", start));
}

function addCopyButtons(root: ParentNode): void {
  for (const command of all(".command", root))
    command.append(one<HTMLTemplateElement>("#copy").content.cloneNode(true));
}

export function inspect(tile: Tile | undefined, causeId?: string, spot?: number): void {
  if (!tile) return;
  const hadFocus = inspector.contains(document.activeElement) && !stage.contains(document.activeElement);
  current = tile;
  setAddress("hash", tile.element.hash, !inspector.open);
  stage.innerHTML = detailMarkup(tile.element.hash.slice(1));
  inspector.classList.toggle("has-diff", stage.querySelector(".baseline") !== null);
  connectToSource(stage);
  addCopyButtons(stage);
  if (!inspector.open) inspector.showModal();
  if (!hadFocus) (shownPanes().at(-1) ?? stage.querySelector<HTMLElement>(".facts"))?.focus({ preventScroll: true });
  const shown = shownTiles();
  say(shown.includes(tile) ? `${shown.indexOf(tile) + 1} of ${shown.length}` : "Hidden by the filters");
  showPictures(causeId ?? new URLSearchParams(location.search).get("cause") ?? undefined, spot);
}

/** At once, since the dialog's own event comes late, when the reader may have gone Back already. */
export function closeInspector(): void {
  if (!tileAt(currentAddress().hash)) return inspector.close();
  setAddress("hash", "", true);
  inspector.close();
  stopRestoring();
  // Back in the grid, the work goes on where the inspector ended.
  if (!document.activeElement?.closest(".cause")) current?.element.focus();
}

export function copyCommand(command: Element | null): void {
  const code = command?.querySelector("code");
  if (!code) return;
  // Selected too, for a browser that denies the clipboard.
  getSelection()?.selectAllChildren(code);
  navigator.clipboard?.writeText(code.textContent).then(
    () => {
      say("Copied");
      command?.querySelector(".copy")?.replaceChildren("Copied");
    },
    () => {},
  );
}

function tileAt(hash: string): Tile | undefined {
  const tile = hash.startsWith("#cell-") ? document.getElementById(hash.replace("#cell-", "tile-")) : null;
  return tiles.find(({ element }) => element === tile);
}

/** Opens the cell that the address names, or closes the one that it no longer does. */
export function followHash(): void {
  const { hash } = location;
  const tile = tileAt(hash);
  if (tile) return inspect(tile, undefined, currentPlace().spot);
  inspector.close();
  if (!hash.startsWith("#cell-")) return;
  sayGone(
    `The link names the cell ${hash.slice("#cell-".length).replace(".", "/").replaceAll(".", " ")}, which this report does not have.`,
  );
  scrollTo(0, 0);
}

let pressed: EventTarget | null = null;

function onClick(event: MouseEvent): void {
  const target = event.target as HTMLElement;
  // A selection that ends outside the dialog is a click on it too.
  if (target === inspector) return pressed === inspector ? closeInspector() : undefined;
  if (target.matches(".copy")) return copyCommand(target.parentElement);
  if (target.matches(".show")) return chooseSpot(Number(target.closest<HTMLElement>(".spot")?.dataset.spot));
  if (target.matches("button[data-view]")) return chooseView(target.dataset.view);
  const link = target.closest<HTMLAnchorElement>('a[href^="#"], .pane a.frame');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.matches(".close")) closeInspector();
  else if (!link.matches(".frame")) inspect(tileAt(link.hash), link.closest<HTMLElement>(".cause")?.dataset.cause);
  else if (!isSliding()) zoomAt(event, link);
}

export function startInspector(): void {
  addCopyButtons(one(".overview"));
  document.addEventListener("pointerdown", ({ target }) => (pressed = target));
  document.addEventListener("click", onClick);
  inspector.addEventListener("close", () => inspector.open || closeInspector());
}
