import { once } from "node:events";
import { connect } from "node:net";
import { urlToHttpOptions } from "node:url";
import { TIMED_OUT, within } from "./time.js";

/** Two seconds in short waits. One long timer would run out while this thread is busy, ahead of the answer. */
const WAITS = 20;
const WAIT_MS = 100;

/** Whether anything listens at a URL's host and port. It sends no request. */
export async function acceptsConnections(url: string): Promise<boolean> {
  const { hostname, port, protocol } = urlToHttpOptions(new URL(new URL(url).origin));
  const socket = connect({ host: hostname ?? undefined, port: Number(port ?? (protocol === "https:" ? 443 : 80)) });
  const connecting = once(socket, "connect").then(
    () => true,
    () => false,
  );
  let outcome: boolean | typeof TIMED_OUT = TIMED_OUT;
  for (let waits = 0; outcome === TIMED_OUT && waits < WAITS; waits++) outcome = await within(WAIT_MS, connecting);
  socket.destroy();
  return outcome === true;
}
