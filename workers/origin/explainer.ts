// Adds to a cell's findings where they come from. It runs once the cell is judged, and never fails it.
import type { Cell, Observation } from "../../src/protocol/cell.js";
import type { ElementFacts } from "../../src/protocol/element-facts.js";
import { artifactPath } from "../../src/report/artifacts.js";
import type { Source } from "../../src/report/schema.js";
import type { Check } from "../checks/check.js";
import { CHECKS } from "../checks/registry.js";
import type { Author, Blame } from "../common/authors.js";
import type { Box } from "../common/page-messages.js";
import type { ElementRef } from "../driver/code.js";
import { readBundle } from "../session/page-runtime.js";
import type { Session } from "../session/session.js";
import type { RunningJob } from "../thread/running-job.js";
import { Camera } from "../visual/camera.js";
import { findSource, findThrower } from "./element-source.js";
import { ProjectFiles } from "./project-files.js";
import { SourceMaps } from "./source-maps.js";
import { describeRule, findWinner, type Winner } from "./style-rule.js";

const ORIGIN = readBundle("origin");
const MAX_EXPLAINED = 20;
const MAX_CLOSE_UPS = 4;

export class Explainer {
  readonly #session: Session;
  readonly #run: RunningJob<Cell>;
  readonly #maps: SourceMaps;
  #camera: Camera | undefined;
  #isStopped = false;

  constructor(session: Session, run: RunningJob<Cell>) {
    [this.#session, this.#run] = [session, run];
    this.#maps = new SourceMaps(session, new ProjectFiles(run.task.settings.codeFolders));
  }

  stop(): void {
    this.#isStopped = true;
    this.#camera?.putAway();
  }

  findThrower(stack: string): Promise<Source | undefined> {
    return findThrower(stack, this.#maps).catch(() => undefined);
  }

  async explainFindings(observations: Observation[]): Promise<void> {
    for (const observation of observations.filter(({ handle }) => handle).slice(0, MAX_EXPLAINED))
      await this.explain(observation, CHECKS.find(({ id }) => id === observation.check)?.blames);
  }

  async explain(facts: ElementFacts, blames: Check["blames"]): Promise<void> {
    try {
      const element = blames !== "page" && (await this.#find(facts));
      if (!element) return;
      const winner = await this.#blame(element, blames);
      facts.rule = await describeRule(winner, this.#maps).catch(() => undefined);
      const className = /^\.((?:\\.|[\w-])+)$/.exec(facts.rule?.selector ?? "")?.[1]?.replace(/\\(.)/g, "$1");
      const authors = (await this.#call<Author[]>(element, "authorsOf")) ?? [];
      const { source, component } = await findSource(authors, this.#maps, {
        isInContent: blames === "content",
        className,
      });
      facts.source = source;
      if (component) facts.clues = { component, ...facts.clues };
    } catch {
      // The page has gone on, and the finding stands without its origin.
    }
  }

  /** Pictures the findings that lie below or above the cell's own picture. It scrolls, so it comes last. */
  async takeCloseUps(observations: Observation[], pictureHeight: number): Promise<void> {
    const cell = this.#run.task.visit;
    const isOutside = ({ box, top }: Observation): boolean =>
      Boolean(top !== undefined && box && (box.y + Math.min(box.height, 20) > pictureHeight || box.y + box.height < 0));
    const wanted = observations.filter(isOutside).slice(0, MAX_CLOSE_UPS);
    this.#session.fullHeight = undefined;
    for (const [index, observation] of wanted.entries()) {
      const element = await this.#find(observation);
      if (!element || !observation.box) continue;
      await this.#call(element, "bringIntoView");
      await (this.#camera = new Camera(this.#run, `close-${index + 1}`)).take(this.#session);
      const place = await this.#call<Box>(element, "placeOf");
      if (!this.#camera.picture || !place || place.y >= cell.viewport.height || place.y + place.height <= 0) continue;
      const box = { ...observation.box, y: place.y + observation.box.y - (observation.top ?? 0) };
      observation.closeUp = { path: artifactPath(cell, `close-${index + 1}`), box };
    }
  }

  async #find({ handle }: ElementFacts): Promise<ElementRef | undefined> {
    if (!handle || this.#isStopped) return undefined;
    return this.#session.driver.code.findElement(`bundle.named[${handle.index}]`, handle.world);
  }

  #call<T>(element: ElementRef, method: string): Promise<T | undefined> {
    return this.#session.driver.code.callOn<T>(element, `${ORIGIN}; return bundle.${method}(this);`);
  }

  async #blame(element: ElementRef, blames: Check["blames"]): Promise<Winner | undefined> {
    const { code } = this.#session.driver;
    if (blames === "size" || blames === "side") {
      const tried = (await this.#call<Blame[]>(element, blames === "size" ? "blameSize" : "blameSide")) ?? [];
      const cascade = tried.length > 0 ? await code.rulesFor(element) : [];
      return tried.map((blame) => findWinner(cascade, blame)).find(Boolean);
    }
    if (blames !== "ink" && blames !== "ground") return undefined;
    const [cascade, depth = -1] = await Promise.all([
      code.rulesFor(element),
      this.#call<number>(element, "groundDepth"),
    ]);
    const ground = findWinner(cascade, { depth, property: "background-color" });
    const ink = findWinner(cascade, { depth: 0, property: "color" });
    // Of the two colours, the one that was set closer to the text is the odd one.
    return blames === "ink" && ink && ink.depth <= (ground?.depth ?? Infinity) ? ink : ground;
  }
}
