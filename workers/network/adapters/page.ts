// The adapter for what a page or a worker asks by itself: messages on sockets, and what only a mock in the page can do.
import type { Page } from "playwright";
import {
  isFetchOrder,
  NEEDS_BINDING_MARK,
  THREAD_BINDING,
  type ChannelMessage,
  type MessageQuestion,
  type MessageVerdict,
  type PageQuestion,
  type PageRequest,
  type PageVerdict,
  type ReplayedMessage,
  type StreamQuestion,
} from "../../common/page-messages.js";
import { answerQuestion, changeMessages } from "../../mocks/questions.js";
import type { Network } from "../network.js";
import type { ReplayedChannels } from "../replay/channels.js";

/** As the server would answer without credentials. */
const REFUSAL = { status: 401, statusText: "Unauthorized", headers: {}, body: "" };

/** Also for the app's server. */
export function askMocks(network: Network, question: PageQuestion): PageVerdict {
  const verdict = answerQuestion(network.mocks, question);
  const isTrue = isFetchOrder(verdict)
    ? !verdict.isAnonymous && !verdict.instead
    : verdict === "pass" || (typeof verdict === "object" && verdict.body === question.real?.body);
  if (!isTrue) network.endHonesty();
  const isAnonymous = isFetchOrder(verdict) && verdict.isAnonymous;
  // Memory would answer as it did with credentials.
  return isAnonymous && network.rulingOn(network.accessOf(question.request)) !== "send" ? REFUSAL : verdict;
}

async function judgeMessage(network: Network, { message }: MessageQuestion): Promise<MessageVerdict> {
  const verdict = await network.guard(network.log.describe(message, "app"));
  if (verdict === "send") return verdict;
  return typeof verdict === "object" && verdict.body.length > 0
    ? (JSON.parse(verdict.body.toString()) as string[])
    : [];
}

/** A derived state changes a replayed channel's messages as it does a live one's. */
function asStateWants(network: Network, request: PageRequest, messages: ChannelMessage[] = []): ChannelMessage[] {
  if (!network.mocks.liveChangesFor(request).some((live) => live?.isStream)) return messages;
  return messages.flatMap((message) => {
    if (message.isBinary || message.data === "") return message;
    const data = answerPage(network, { request, messages: message.data }) as string;
    return data ? { ...message, data } : [];
  });
}

function openChannel(network: Network, channels: ReplayedChannels, question: PageQuestion): PageVerdict {
  const mocked = askMocks(network, question);
  const opened = mocked === "pass" || isFetchOrder(mocked) ? channels.open(question.request) : mocked;
  if (opened === mocked || opened === "pass") return mocked;
  return typeof opened === "object" && "channel" in opened
    ? { ...opened, messages: asStateWants(network, question.request, opened.messages) }
    : opened;
}

export function answerPage(
  network: Network,
  question: PageQuestion | StreamQuestion | MessageQuestion | ReplayedMessage,
): unknown {
  const { channels } = network;
  if ("channel" in question)
    return channels && asStateWants(network, channels.requestOf(question.channel), channels.say(question));
  if ("message" in question) return judgeMessage(network, question);
  if (!("messages" in question))
    return channels && /^(websocket|eventsource)$/.test(question.request.type)
      ? openChannel(network, channels, question)
      : askMocks(network, question);
  const changed = changeMessages(network.mocks, question);
  if (changed !== question.messages) network.endHonesty();
  return changed;
}

/** Most pages never ask anything, so the way to do so is opened on request. Only our own Chromium is sure to do that in a page that runs. */
export async function adaptPage(page: Page, network: Network, mayWait: boolean): Promise<unknown> {
  const expose = (): Promise<unknown> => page.exposeFunction(THREAD_BINDING, answerPage.bind(undefined, network));
  if (!mayWait) return expose();
  let isExposed = false;
  page.on("console", (message) => {
    if (isExposed || message.text() !== NEEDS_BINDING_MARK) return;
    isExposed = true;
    // It fails only if the page is gone.
    expose().catch(() => {});
  });
  return undefined;
}
