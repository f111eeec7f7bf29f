// How a visit ended, for the main thread to compare with what a signed-out visitor gets.
import type { Look } from "../../src/protocol/login.js";
import { wordingOf } from "../../src/shared/screen.js";
import { withoutQuery } from "../../src/shared/urls.js";
import { FRAME } from "../common/landmarks.js";
import { isTokenGrant } from "../network/grants.js";
import { isData } from "../network/kinds.js";
import type { Exchange } from "../network/log.js";
import type { Session } from "../session/session.js";

/** They matter only on a page that has little else. */
const MAX_LINKS = 10;

export async function readLook({ page, frame, runtime, network, isExcused }: Session, appURL: string): Promise<Look> {
  const screen = frame.isOwn ? await runtime.call("readScreen") : undefined;
  const links = screen
    ? await page.evaluate(
        ([frameSelector, most]) =>
          [...document.links]
            .filter((link) => !link.closest(frameSelector))
            .slice(0, most)
            .map(({ href }) => href),
        [FRAME, MAX_LINKS] as const,
      )
    : [];
  const isToApp = ({ request, answeredBy, sender }: Exchange): boolean =>
    answeredBy === "server" &&
    sender !== "other frame" &&
    (isData(request) || request.type === "document") &&
    !isExcused(request) &&
    (new URL(request.url).hostname === new URL(appURL).hostname ||
      "authorization" in request.headers ||
      isTokenGrant(request));
  // A request that is tried again counts as its last try. OAuth 2.0 refuses a used token with 400.
  const statuses = new Map(
    network.log.exchanges
      .filter(isToApp)
      .map(({ request, status = 0 }) => [
        `${request.method} ${withoutQuery(request.url)}`,
        status === 400 && isTokenGrant(request) ? 401 : status,
      ]),
  );
  const having = (isWanted: (status: number) => boolean): string[] =>
    [...statuses].flatMap(([name, status]) => (isWanted(status) ? name : [])).toSorted();
  return {
    url: frame.isOwn ? page.url() : frame.url,
    wordings: [...new Set(screen?.texts.map(({ text }) => wordingOf(text)))],
    content: {
      wordings: [...new Set(screen?.texts.flatMap(({ text, isInFrame }) => (isInFrame ? [] : wordingOf(text))))],
      links,
    },
    asksForPassword: screen?.asksForPassword ?? false,
    refused: having((status) => status === 401),
    answered: having((status) => status >= 200 && status < 300),
  };
}
