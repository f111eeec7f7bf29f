// Reads a Storybook's index, if the visit's folder has one. The browser asks, since it alone may know the way there.
import * as v from "valibot";
import { storyIndexSchema, type StoryIndex } from "../../src/protocol/stories.js";
import { firstLineOf } from "../../src/shared/errors.js";
import { LIMITS } from "../../src/shared/limits.js";
import type { JobCode } from "../lifecycle/job-code.js";
import { readRefs } from "../probe/story-refs.js";
import { withCertificateAdvice } from "../session/certificates.js";

const FRAME = "iframe.html";

const storyIndex: JobCode<"story-index"> = (run, open) => {
  const { visit, settings } = run.task;
  let index: StoryIndex | undefined;
  return {
    output: () => index,
    async steps() {
      const session = await run.step("context", () => open({}));
      const { page, frame } = session;
      frame.release();
      const options = { waitUntil: "commit", timeout: settings.timeouts.navigation } as const;
      // An app answers any address with itself, and is not to start here.
      await page.addInitScript("if (document.contentType === 'text/html') window.stop()");
      await run.step("navigation", async () => {
        const response = await page.goto(new URL("index.json", visit.url).href, options).catch((cause: unknown) => {
          throw new Error(withCertificateAdvice(firstLineOf(cause)), { cause });
        });
        const status = response?.status() ?? 0;
        if (!response || response.headers()["content-type"]?.includes("html"))
          return status >= 400 ? run.fail({ code: "NAVIGATION_FAILED", message: `It answered ${status}.` }) : undefined;
        const text = new TextDecoder().decode((await response.body()).subarray(0, LIMITS.dataFileBytes));
        if (status >= 400) throw new Error(`It answered ${status}: ${text.trim()}`);
        const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), storyIndexSchema), text);
        if (!parsed.success) return;
        const refs = await readRefs(session, visit.url, settings.timeouts.readiness);
        // Some static servers redirect to an address without ".html", and drop the query on the way.
        const shown = await page.goto(new URL(FRAME, visit.url).href, options);
        index = {
          refs,
          entries: Object.values(parsed.output.entries),
          frame: shown?.url().endsWith("/iframe") ? "iframe" : FRAME,
        };
      });
    },
  };
};

export default storyIndex;
