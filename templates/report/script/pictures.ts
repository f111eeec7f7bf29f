// The inspector's pictures: all at one scale and one scroll position, however their sizes differ.
import { currentPlace, remember } from "./address.js";
import { all, one, say } from "./page.js";

const inspector = one("#inspector");
const slider = one<HTMLInputElement>("#split");
const viewButtons = all<HTMLButtonElement>("button[data-view]");
const ZOOM = 1.5;
let spot = 0;

export const isZoomed = (): boolean => inspector.classList.contains("zoomed");
export const isSliding = (): boolean => inspector.matches('.has-diff[data-view="slider"]');
export const shownPanes = (): HTMLElement[] => all(".pane", inspector).filter((pane) => pane.checkVisibility());

/** One screen of the page fits whole, and a taller picture scrolls. */
function scalePictures(): void {
  const picture = inspector.querySelector<HTMLElement>(".picture");
  const [pane] = shownPanes();
  if (!picture || !pane) return;
  const [width, height] = [Number(picture.dataset.width), Number(picture.dataset.height)];
  // Two wide pictures are larger one above the other.
  const isStacked =
    shownPanes().length > 1 && !isSliding() && picture.clientHeight / height > picture.clientWidth / width;
  picture.style.gridAutoFlow = isStacked ? "row" : "column";
  const density = one<HTMLImageElement>("#stage .current img").naturalWidth / width;
  const images = all<HTMLImageElement>("img", picture);
  const sizes = images.map(({ naturalWidth: x, naturalHeight: y }) =>
    x && density ? [x / density, y / density] : [width, height],
  );
  const [widest = 0, tallest = 0] = [0, 1].map((axis) => Math.max(...sizes.map((size) => size[axis] ?? 0)));
  const fit = Math.min(1, (pane.clientWidth - 2) / widest, (pane.offsetHeight - 2) / height);
  const scale = isZoomed() ? Math.max(1, fit * ZOOM) : fit;
  for (const [name, length] of Object.entries({ width, widest, tallest }))
    picture.style.setProperty(`--${name}`, `${length * scale}px`);
  for (const [index, image] of images.entries()) image.style.width = `${(sizes[index]?.[0] ?? 0) * scale}px`;
}

/** Of a place larger than the pane, the start. */
function scrollToSpot(): void {
  for (const each of all("[data-spot]", inspector))
    each.classList.toggle("chosen", each.dataset.spot === String(spot) && !each.closest(".elsewhere"));
  inspector.dispatchEvent(new Event("spotchange"));
  const pane = shownPanes().findLast((each) => each.querySelector(".chosen"));
  const place = pane?.querySelector(".chosen")?.getBoundingClientRect();
  if (!pane || !place) return;
  const view = pane.getBoundingClientRect();
  pane.scrollBy(
    place.left - view.left - Math.max(8, (view.width - place.width) / 2),
    place.top - view.top - Math.max(8, (view.height - place.height) / 2),
  );
  follow(pane);
}

function follow({ scrollLeft, scrollTop }: HTMLElement): void {
  for (const pane of shownPanes()) pane.scrollTo(scrollLeft, scrollTop);
}

function refresh(): void {
  scalePictures();
  scrollToSpot();
}

/** Starts at the cause that the reader came for, or else at the first outline. */
export function showPictures(causeId: string | undefined, remembered?: number): void {
  const spots = all(".spot", inspector);
  const wanted = spots.find(({ dataset }) => dataset.cause === causeId);
  // A cause with no outline of its own must not be taken for one that has.
  const first = causeId === undefined ? (spots.find((each) => each.querySelector(".show")) ?? spots[0]) : undefined;
  spot = remembered ?? Number((wanted ?? first)?.dataset.spot ?? -1);
  remember({ spot, ...(causeId !== undefined && { item: causeId }) });
  for (const image of all<HTMLImageElement>(".picture img", inspector)) image.loading = "eager";
  refresh();
  if (wanted?.querySelector(".elsewhere")) wanted.scrollIntoView({ block: "nearest" });
}

export function chooseSpot(index: number): void {
  const spots = all(".spot", inspector);
  if (spots.length === 0) return say("No outline");
  spot = (index + spots.length) % spots.length;
  remember({ spot });
  const isOutlined = spots[spot]?.querySelector(".show");
  (isOutlined && innerWidth <= 896 ? one("#stage .picture") : spots[spot])?.scrollIntoView({ block: "nearest" });
  scrollToSpot();
  say(`Outline ${spot + 1} of ${spots.length}`);
}

export function stepSpot(direction: 1 | -1): void {
  chooseSpot(spot + direction);
}

export function setZoom(isOn: boolean): void {
  one("#zoom").ariaPressed = String(inspector.classList.toggle("zoomed", isOn));
  remember({ isZoomed: isOn });
  refresh();
}

/** A click zooms to where it is. */
export function zoomAt({ clientX, clientY }: MouseEvent, frame: Element): void {
  const before = frame.getBoundingClientRect();
  setZoom(!isZoomed());
  const after = frame.getBoundingClientRect();
  const growth = after.width / before.width;
  const pane = frame.parentElement as HTMLElement;
  pane.scrollBy(
    after.left + (clientX - before.left) * growth - clientX,
    after.top + (clientY - before.top) * growth - clientY,
  );
  follow(pane);
}

export function chooseView(view = "side"): void {
  inspector.dataset.view = view;
  for (const button of viewButtons) button.ariaPressed = String(button.dataset.view === view);
  remember({ view });
  refresh();
}

export function nextView(): void {
  const place = viewButtons.findIndex((button) => button.ariaPressed === "true");
  chooseView(viewButtons[(place + 1) % viewButtons.length]?.dataset.view);
}

function moveSplit(): void {
  inspector.style.setProperty("--split", `${slider.value}%`);
}

function onPointer(event: PointerEvent): void {
  const pane = (event.target as Element).closest(".pane");
  if (!pane || !isSliding() || event.buttons !== 1) return;
  // A press on the scroll bar is no drag.
  if (event.type === "pointerdown" && event.clientX - pane.getBoundingClientRect().left < pane.clientWidth)
    pane.setPointerCapture(event.pointerId);
  if (!pane.hasPointerCapture(event.pointerId)) return;
  const { left, width } = one("#stage .current .frame").getBoundingClientRect();
  slider.value = String(((event.clientX - left) / width) * 100);
  moveSplit();
}

export function startPictures(): void {
  const { view, isZoomed: wasZoomed = false } = currentPlace();
  chooseView(view);
  setZoom(wasZoomed);
  slider.addEventListener("input", moveSplit);
  for (const event of ["pointerdown", "pointermove"] as const) inspector.addEventListener(event, onPointer);
  inspector.addEventListener("dragstart", (event) => isSliding() && event.preventDefault());
  inspector.addEventListener("load", ({ target }) => (target as Element).closest(".pane") && refresh(), true);
  inspector.addEventListener(
    "scroll",
    ({ target }) => (target as Element).matches(".pane") && follow(target as HTMLElement),
    true,
  );
  window.addEventListener("resize", refresh);
}
