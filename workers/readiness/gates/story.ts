import { stripVTControlCharacters } from "node:util";
import { LIMITS } from "../../../src/shared/limits.js";
import { suggestion } from "../../../src/shared/schema-problems.js";
import type { StoryStatus } from "../../common/page-messages.js";
import type { Session } from "../../session/session.js";
import type { Gate, GateContext } from "../gate.js";

const PHASES: Record<string, string> = {
  starting: "Storybook to start",
  loading: "the story's loaders",
  playing: "the story's play function to end",
};

const lastPhases = new WeakMap<Session, string>();

/** Storybook ignores a global that it does not know, and the picture would then show another theme. */
function unknownGlobal({ globals }: StoryStatus, { visit }: GateContext): string | undefined {
  const namesIn = ({ themeSetup }: Pick<typeof visit, "themeSetup">): string[] =>
    Object.keys(themeSetup.globals ?? {}).map((name) => name.replace(/\..*/, ""));
  const unknown = globals && namesIn(visit).find((name) => !globals.includes(name));
  return (
    unknown &&
    `The ${namesIn(visit.withoutMode ?? visit).includes(unknown) ? `theme "${visit.theme}"` : `mode "${visit.mode}"`} sets the global "${unknown}", and the Storybook has only: ${globals.join(", ")}.${suggestion(unknown, globals)}`
  );
}

function judge(status: StoryStatus, context: GateContext): void {
  const message = status.error ?? unknownGlobal(status, context);
  if (message) context.run.stop({ code: "STORY_FAILED", message: stripVTControlCharacters(message).trim() });
}

/** The visit then starts over, since a story may measure the window only once. So does one whose load other sizes would share. */
function asksForOtherSize({ pinnedSize }: StoryStatus, { visit: { viewport, isPinned }, run }: GateContext): boolean {
  const isRight = pinnedSize?.width === viewport.width && pinnedSize.height === viewport.height && !run.task.followers;
  if (!pinnedSize || isPinned || isRight) return false;
  const [width = 1, height = 1] = [pinnedSize.width, pinnedSize.height].map((side) =>
    Math.min(side, LIMITS.viewportSide),
  );
  run.notes.pinnedViewport = { ...viewport, width, height };
  run.stop();
  return true;
}

/** Its loaders have run, it has rendered, and its play function has ended. */
export const story: Gate = {
  order: 15,
  isBeforeSteps: true,
  appliesTo: ({ visit, session }) => visit.story !== undefined && (session.frame.status ?? 0) < 400,
  async pass(context) {
    const { session, signal } = context;
    while (!signal.aborted) {
      const status = await session.runtime.call("awaitStory");
      lastPhases.set(session, status.phase);
      if (asksForOtherSize(status, context)) return;
      if (status.isDone) return judge(status, context);
    }
  },
  waitingFor: ({ session }) => PHASES[lastPhases.get(session) ?? "starting"] ?? "the story to render",
};

/** A component may throw once its data has come. */
export const storyStillWhole: Gate = {
  order: 79,
  appliesTo: ({ visit }) => visit.story !== undefined,
  async pass(context) {
    const { status } = context.session.frame;
    if (status !== null && status >= 400)
      context.run.stop({
        code: "STORY_FAILED",
        message: `Storybook's page for one story, iframe.html, answered ${status}.`,
      });
    else judge(await context.session.runtime.call("storyStatus"), context);
  },
};
