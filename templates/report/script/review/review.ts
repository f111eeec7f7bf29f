// Accepts and rejects causes, in the overview and in the inspector, and moves on to the next.
import type { Decision, Marks } from "../../../../src/report/review-state.js";
import { currentPlace, remember } from "../address.js";
import { closeInspector, current, inspect, inspector } from "../inspector.js";
import { all, one, shownTiles, tiles, valuesOf, type Tile } from "../page.js";
import { followServer, isServed } from "../server.js";
import { isWhole } from "../source.js";
import { itemOf, items, type Item } from "./items.js";
import { keepInBrowser, marksInBrowser, sendToServer } from "./keepers.js";
import { showOutcome } from "./outcome.js";
import { DecisionQueue } from "./queue.js";

const VERDICTS = { accepted: "✓ Accepted", rejected: "✕ Rejected" };

const queue = new DecisionQueue(isServed ? sendToServer : keepInBrowser, () => show());
let state: Marks = queue.marks;
let isReachable = !isServed && isWhole;

const undecided = (): Item[] => items.filter(({ id }) => !state.marks[id]);
const cellsOf = ({ id }: Item, among: Tile[]): Tile[] => among.filter((tile) => valuesOf(tile, "cause").includes(id));

/** The one that a key decides on. In the inspector, that is the one whose outline is chosen. */
function currentItem(): Item | undefined {
  if (inspector.open) {
    const spot = inspector.querySelector<HTMLElement>(".spot.chosen");
    const own = current ? valuesOf(current, "cause") : [];
    const wanted = own.find((id) => id === currentPlace().item);
    return itemOf(spot?.dataset.cause ?? wanted) ?? (spot || wanted ? undefined : own.map(itemOf).find(Boolean));
  }
  const last = itemOf(currentPlace().item);
  return last && !last.card.hidden ? last : undecided().find(({ card }) => !card.hidden);
}

function showButtons(buttons: HTMLElement): void {
  const id = buttons.dataset.id ?? "";
  const [mark, isSettled] = [state.marks[id], state.settled.includes(id)];
  if (mark) buttons.dataset.mark = mark;
  else delete buttons.dataset.mark;
  buttons.toggleAttribute("data-settled", isSettled);
  const texts = { ".verdict": mark ? VERDICTS[mark] + (isSettled ? " earlier" : "") : "", ".note": state.notes[id] };
  for (const [selector, text = ""] of Object.entries(texts))
    all(selector, buttons)[0]?.replaceChildren(...(text ? [text] : []));
  for (const button of all<HTMLButtonElement>("button", buttons)) button.disabled = !isReachable;
}

function showCurrent(): void {
  const item = currentItem();
  for (const each of items) each.card.classList.toggle("framed", each === item && !state.marks[each.id]);
  one("#deciding").hidden = !item;
  if (!item || !inspector.open) return;
  const { length } = cellsOf(item, tiles);
  one("#deciding samp").textContent = item.title;
  one("#deciding .subject .muted").textContent = length > 1 ? `In ${length} cells.` : "";
  one("#deciding .decide").dataset.id = item.id;
  showButtons(one("#deciding .decide"));
}

function show(): void {
  state = queue.marks;
  const { length: left } = undecided();
  const progress = left > 0 ? `${left} of ${items.length} left` : "None left";
  for (const buttons of all(".overview .decide")) showButtons(buttons);
  for (const element of all(".progress"))
    element.textContent = queue.isBusy && isServed ? `${progress}. Storing…` : progress;
  for (const notice of all(".refusal")) Object.assign(notice, { textContent: queue.refusal, hidden: !queue.refusal });
  one("#review-bar .hint").hidden = !isReachable;
  one("#review-bar").hidden = items.length === 0 && !state.canUndo;
  one("#accept-all").firstChild?.replaceWith(left < items.length && left > 0 ? "Accept the rest " : "Accept all ");
  one<HTMLButtonElement>("#accept-all").disabled = !isReachable || left === 0;
  one<HTMLButtonElement>("#undo-last").disabled = !isReachable || !state.canUndo;
  for (const button of all<HTMLButtonElement>("#hand-on")) button.disabled = left === items.length;
  showOutcome(state);
  showCurrent();
}

function goToOutcome(): void {
  closeInspector();
  one("#outcome").focus({ preventScroll: true });
  one("#outcome").scrollIntoView({ block: "nearest" });
}

function goTo(item: Item): void {
  remember({ item: item.id });
  const [tile] = inspector.open ? [...cellsOf(item, shownTiles()), ...cellsOf(item, tiles)] : [];
  if (tile) return inspect(tile, item.id);
  closeInspector();
  item.card.closest("details")?.setAttribute("open", "");
  item.card.querySelector<HTMLElement>(".reason")?.focus({ preventScroll: true });
  item.card.scrollIntoView({ block: "nearest" });
  showCurrent();
}

function moveOn(from: Item | undefined): void {
  const place = from ? items.indexOf(from) : -1;
  const ahead = [...items.slice(place + 1), ...items.slice(0, place + 1)].filter(({ id }) => !state.marks[id]);
  const next = ahead.find(({ card }) => !card.hidden);
  if (next) goTo(next);
  else if (ahead.length === 0) goToOutcome();
}

async function decide(action: Decision["action"], chosen: Item[]): Promise<void> {
  if (!isReachable || (action !== "undo" && chosen.length === 0)) return;
  const before = state.marks;
  const done = queue.add(
    action,
    chosen.map(({ id }) => id),
  );
  if (action !== "undo") return moveOn(chosen[0]);
  const isUndone = await done;
  const reopened = items.find(({ id }) => before[id] && !state.marks[id]);
  if (reopened) goTo(reopened);
  else if (isUndone)
    one("#review-bar .hint").textContent = "Undid a step on an earlier scan. The next scan shows its cause again.";
}

/** A cause that is out of sight is shown first, so that nothing is accepted unseen. */
function decideCurrent(action: "accepted" | "rejected"): void {
  const item = currentItem();
  if (!item) return;
  if (state.marks[item.id]) return moveOn(item);
  const { top, bottom } = item.card.getBoundingClientRect();
  const isInSight = inspector.open || (item.card.checkVisibility() && bottom > 0 && top < innerHeight);
  if (isInSight) void decide(action, [item]);
  else goTo(item);
}

export const REVIEW_KEYS = {
  y: (): void => decideCurrent("accepted"),
  x: (): void => decideCurrent("rejected"),
  Y: (): void => void decide("accepted", undecided()),
  u: (): void => void decide("undo", []),
};

function onClick({ target, detail }: MouseEvent): void {
  const button = (target as Element).closest<HTMLElement>("[data-action]");
  const item = itemOf(button?.closest<HTMLElement>(".decide")?.dataset.id);
  // The second click of a double one would land on Undo, or on the next cause.
  if (item && detail < 2) void decide(button?.dataset.action as Decision["action"], [item]);
}

export function startReview(): void {
  document.addEventListener("click", onClick);
  one("#accept-all").addEventListener("click", REVIEW_KEYS.Y);
  one("#undo-last").addEventListener("click", REVIEW_KEYS.u);
  for (const button of all("#hand-on")) button.addEventListener("click", goToOutcome);
  for (const { id, card } of items)
    card.addEventListener("focusin", () => {
      remember({ item: id });
      showCurrent();
    });
  for (const event of ["spotchange", "close"]) inspector.addEventListener(event, showCurrent);
  if (isServed)
    followServer(
      (news) => {
        isReachable = news !== undefined;
        queue.take(news);
      },
      () => queue.idle(),
    );
  else window.addEventListener("storage", () => queue.take(marksInBrowser()));
  window.addEventListener("beforeunload", (event) => queue.isBusy && event.preventDefault());
  queue.take(isServed ? undefined : marksInBrowser());
}
