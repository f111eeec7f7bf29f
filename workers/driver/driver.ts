// What Statecraft needs of a browser, beyond Playwright's own API.
import type { ViewportSize } from "playwright";
import type { PageRequest } from "../common/page-messages.js";
import type { PageCode } from "./code.js";

export interface TopDocument {
  url: string;
  /** Set if this is the browser's own error page, for that address. */
  unreachableURL: string | undefined;
}

/** A scope for our own scripts, which shares the page's DOM. In Chromium it has none of the page's changes to the built-ins. */
export type World = number;

export type Evaluate = <T>(expression: string) => Promise<T>;

export type WorkerKind = "worker" | "nested worker" | "service worker";

export interface Device extends ViewportSize {
  deviceScaleFactor: number;
  isMobile: boolean;
  screen: ViewportSize;
}

export interface Reply {
  status: number;
  headers: Record<string, string>;
  body: Buffer;
}

export interface PausedRequest {
  request: PageRequest;
  /** Its page is being left, so that nothing else will hear of it. */
  isOrphan: boolean;
  isFromServiceWorker?: boolean;
}

/** What to do with a paused request. Added headers go on this hop alone, so a redirect takes them nowhere. */
export type Interception = "hold" | "abort" | "block" | Reply | { passWith: Record<string, string> | undefined };

export interface DownloadLimits {
  timeoutMs: number;
  maxBytes: number;
}

/** What only Chromium's protocol gives. Probes, shared loads and recordings need it, and so run only there. */
export interface Internals {
  /** What emits the events that the driver listens to. */
  readonly events: object;
  /** The images, fonts and style sheets on their way. */
  readonly assets: { start(): Promise<void>; untilLoaded(): Promise<void> };
  /** The bodies that Playwright cannot give: a large one, and one that has not ended. */
  readonly bodies: Record<"read" | "readSoFar", (request: PageRequest) => Promise<Buffer>> & { start(): Promise<void> };
  /** Covers the page with its frames and workers. */
  intercept(decide: (paused: PausedRequest) => Promise<Interception>): Promise<void>;
  /** Gives each worker a function to ask the thread with, and runs a script in it before its own. */
  prepareWorkers(script: (kind: WorkerKind) => string, answer: (question: never) => unknown): Promise<void>;
  /** A GET with the browser's own proxy, name rules, certificates and cookies. It follows no redirect. */
  download(url: string, limits: DownloadLimits): Promise<Buffer>;
  scaleFonts(scale: number): Promise<void>;
}

export interface Driver {
  readonly internals: Internals | undefined;
  readonly code: PageCode;
  /** One for each of the page's workers that runs now, and has been prepared. */
  readonly workers: Set<Evaluate>;
  /** Calls the listener for each new top document. A history push is not one. */
  watchDocuments(listener: (document: TopDocument) => void): Promise<void>;
  onceContentLoaded(listener: () => void): void;
  createWorld(frameId?: string): Promise<World>;
  /** The ids of the frames right inside the page that have its origin. */
  listOwnFrames(): Promise<string[]>;
  /** Runs a script in a world, where its `bundle` then stays. */
  load(script: string, world: World): Promise<void>;
  /** Its value comes back as JSON would. It has no time-out. */
  evaluate<T>(expression: string, world?: World): Promise<T>;
  movePointerAway(): void;
  /** For a page that lives on. */
  detach(): Promise<void>;
  /** Gives a PNG of the viewport. */
  screenshot(device: Device): Promise<Buffer>;
}

/** For the jobs that always run in Chromium. */
export function internalsOf({ internals }: Driver): Internals {
  if (!internals) throw new Error("This needs Chromium.");
  return internals;
}
