// How a page or a worker asks the thread.
import {
  NEEDS_BINDING_MARK,
  THREAD_BINDING,
  type ChannelMessage,
  type MessageQuestion,
  type MessageVerdict,
  type PageQuestion,
  type PageVerdict,
  type ReplayedMessage,
  type StreamQuestion,
} from "../../../common/page-messages.js";
import { sleep } from "../native.js";

interface Ask {
  (question: PageQuestion): Promise<PageVerdict>;
  (question: ReplayedMessage): Promise<ChannelMessage[]>;
  (question: StreamQuestion): Promise<string>;
  (question: MessageQuestion): Promise<MessageVerdict>;
}

// oxlint-disable-next-line no-console
const report = console.debug.bind(console);

/** Requests and messages that wait for the thread's word, which no network event shows. */
export let questionsOpen = 0;

/** The thread sets it up only once a page needs it. A worker has it from the start. */
async function binding(): Promise<Ask> {
  const bindings = self as unknown as Record<string, Ask | undefined>;
  if (!bindings[THREAD_BINDING]) report(NEEDS_BINDING_MARK);
  while (!bindings[THREAD_BINDING]) await sleep(5);
  return bindings[THREAD_BINDING];
}

/** The page does not count as quiet meanwhile. */
export async function withThread<T>(work: (ask: Ask) => Promise<T>): Promise<T> {
  questionsOpen++;
  try {
    return await work(await binding());
  } finally {
    questionsOpen--;
  }
}
