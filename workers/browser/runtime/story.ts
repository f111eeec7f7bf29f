// Follows a story through Storybook's channel, which is the one thing that all its versions and renderers share.
import type { StoryStatus } from "../../common/page-messages.js";
import { realNow, sleep } from "./native.js";
import { pinnedSize, type ViewportGlobal, type ViewportParameter } from "./story-viewport.js";
import { setPace } from "./time/pace.js";

const CHANNEL = "__STORYBOOK_ADDONS_CHANNEL__";
/** A phase that takes longer may be waiting for a timer that the steady pace holds back. */
const STALL_MS = 1500;

interface Channel {
  on(event: string, listener: (payload: never) => void): void;
}

interface Thrown {
  name?: string;
  message?: string;
}

interface Globals {
  globals?: Record<string, unknown>;
  globalTypes?: Record<string, unknown>;
}

let phase = "starting";
let phaseSince = 0;
let isPlaying = false;
let hasRendered = false;
let isOver = false;
let error: string | undefined;
let globals: string[] | undefined;
const viewport: { parameter?: ViewportParameter; global?: ViewportGlobal } = {};

function wordsOf({ name = "Error", message = "" }: Thrown = {}): string {
  return `${name}: ${message}`;
}

function enter(next: string): void {
  // New args make a story render again while it plays.
  isPlaying = next === "playing" || (isPlaying && !["played", "errored", "aborted"].includes(next));
  [phase, phaseSince] = [next, realNow()];
  // Loaders and play functions wait in real time.
  if (!isOver) setPace(isPlaying || phase === "loading" ? "free" : "steady");
}

function listenTo(channel: Channel): void {
  const fail = (message: string): void => void (error ??= message);
  channel.on("storyRenderPhaseChanged", ({ newPhase }: { newPhase: string }) => enter(newPhase));
  channel.on("storyRendered", () => (hasRendered ||= !isPlaying));
  channel.on("setGlobals", (all: Globals) => (globals = Object.keys({ ...all.globals, ...all.globalTypes })));
  channel.on(
    "storyPrepared",
    ({ parameters }: { parameters?: { viewport?: ViewportParameter } }) => (viewport.parameter = parameters?.viewport),
  );
  channel.on(
    "globalsUpdated",
    ({ storyGlobals: own }: { storyGlobals?: { viewport?: ViewportGlobal } }) => (viewport.global = own?.viewport),
  );
  channel.on("playFunctionThrewException", (thrown: Thrown) =>
    fail(`The story's play function failed. ${wordsOf(thrown)}`),
  );
  channel.on("unhandledErrorsWhilePlaying", ([first]: Thrown[]) =>
    fail(`The story threw while it played. ${wordsOf(first)}`),
  );
  channel.on("storyThrewException", (thrown: Thrown) => fail(`The story threw. ${wordsOf(thrown)}`));
  channel.on("storyErrored", ({ title, description }: Record<string, string>) =>
    fail(`The story failed. ${title} ${description}`),
  );
  channel.on("configError", (thrown: Thrown) => fail(`Storybook could not start. ${wordsOf(thrown)}`));
  // The reason comes only as the text of Storybook's error screen.
  channel.on("storyMissing", () =>
    fail(`Storybook could not load the story. ${document.querySelector("#error-message")?.textContent ?? ""}`),
  );
}

export function watchStory(): void {
  let current: Channel | undefined;
  Object.defineProperty(window, CHANNEL, {
    configurable: true,
    get: () => current,
    set(channel: Channel | undefined) {
      if (channel && channel !== current) listenTo(channel);
      current = channel;
    },
  });
}

export function storyGlobals(): string[] {
  return globals ?? [];
}

export function storyStatus(): StoryStatus {
  const isDone = error !== undefined || (hasRendered && !isPlaying && ["completed", "finished"].includes(phase));
  return {
    isDone,
    phase: isPlaying ? "playing" : phase,
    error,
    globals,
    pinnedSize: pinnedSize(viewport.parameter, viewport.global),
  };
}

/** Answers as soon as the story is done, and otherwise now and then. */
export async function awaitStory(): Promise<StoryStatus> {
  phaseSince ||= realNow();
  for (let looks = 0; looks < 25 && !storyStatus().isDone; looks++) await sleep(10);
  const status = storyStatus();
  if (!isOver && (status.isDone || realNow() - phaseSince > STALL_MS)) setPace(status.isDone ? "steady" : "free");
  isOver ||= status.isDone;
  return status;
}
