// A full-page picture is put together from pictures of the viewport. A taller window would be another page: it fires
// `resize`, and changes what `100vh` means.
import { PNG } from "pngjs";
import type { Extent } from "../browser/runtime/extent.js";
import { motionSpanOf } from "../readiness/motion.js";
import type { Session } from "../session/session.js";

class Canvas {
  readonly #png: PNG;
  readonly #scale: number;
  readonly #extent: Extent;
  /** The row down to which the scrolling part is drawn. */
  #drawn = 0;

  constructor(first: PNG, extent: Extent, height: number) {
    this.#extent = extent;
    this.#scale = first.width / extent.view.width;
    this.#png = new PNG({ width: first.width, height: Math.max(first.height, this.#px(height)) });
    const { y, height: rows } = extent.scrolling;
    this.#drawn = Math.min(first.height, this.#px(y + rows));
    const footer = first.height - this.#drawn;
    this.#copy(first, 0, first.width, 0, this.#drawn, 0);
    // What stands beside a panel, such as a side bar, goes on with its last row.
    for (let row = this.#drawn; row < this.#png.height - footer; row++)
      this.#copy(first, 0, first.width, this.#drawn - 1, this.#drawn, row);
  }

  add(tile: PNG, scrolled: number, isLast: boolean): void {
    const { x, y, width, height } = this.#extent.scrolling;
    const [offset, bottom] = [this.#px(scrolled), Math.min(tile.height, this.#px(y + height))];
    // The last tile has the bars at the page's bottom, which may reach over rows that are drawn.
    const from = Math.min(this.#drawn - offset, isLast ? tile.height / 2 : Infinity);
    const top = Math.max(this.#px(y), Math.floor(from));
    this.#copy(tile, this.#px(x), Math.min(tile.width, this.#px(x + width)), top, bottom, top + offset);
    this.#drawn = bottom + offset;
    if (isLast) this.#copy(tile, 0, tile.width, bottom, tile.height, this.#drawn);
  }

  encode(): Buffer {
    return PNG.sync.write(this.#png, { filterType: 0, deflateLevel: 1, deflateStrategy: 0 });
  }

  #px(css: number): number {
    return Math.round(css * this.#scale);
  }

  #copy(tile: PNG, left: number, right: number, top: number, bottom: number, to: number): void {
    const rows = Math.min(bottom - top, this.#png.height - to);
    if (rows > 0) PNG.bitblt(tile, this.#png, left, top, right - left, rows, left, to);
  }
}

/** `shoot` pictures the viewport as it is. The page is left scrolled to its top. */
export async function stitchPage(session: Session, height: number, shoot: () => Promise<Buffer>): Promise<Buffer> {
  const { runtime } = session;
  const extent = await runtime.call("measurePage");
  const end = Math.min(extent.maxScroll, height - extent.view.height);
  if (end < 1) return shoot();
  async function scrollTo(top: number): Promise<number> {
    await runtime.setPace("steady");
    await runtime.call("scrollMainTo", top);
    // A virtual list draws its rows now, and what comes into view may start to move.
    await runtime.callEverywhere("steadyStep", motionSpanOf(session), false);
    await runtime.call("awaitQuiet", false, []);
    return (await runtime.call("measurePage")).scrolled;
  }
  async function takeTile(isFirst: boolean, isLast: boolean): Promise<PNG> {
    await runtime.call("pinBars", { isFirst, isLast });
    return PNG.sync.read(await shoot(), { checkCRC: false });
  }
  const canvas = new Canvas(await takeTile(true, false), extent, height);
  for (let top = 0; top < end;) {
    top = Math.min(end, top + Math.max(1, Math.floor(extent.scrolling.height)));
    const scrolled = await scrollTo(top);
    canvas.add(await takeTile(false, top === end), scrolled, top === end);
  }
  await runtime.call("pinBars");
  await scrollTo(0);
  await runtime.callEverywhere("stopMotion");
  return canvas.encode();
}
