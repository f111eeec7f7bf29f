import { once } from "node:events";
import { connect } from "node:net";
import { urlToHttpOptions } from "node:url";

const CONNECT_TIMEOUT_MS = 2000;

/** Whether anything listens at a URL's host and port. It sends no request. */
export async function acceptsConnections(url: string): Promise<boolean> {
  const { hostname, port, protocol } = urlToHttpOptions(new URL(new URL(url).origin));
  const socket = connect({ host: hostname ?? undefined, port: Number(port ?? (protocol === "https:" ? 443 : 80)) });
  return once(socket, "connect", { signal: AbortSignal.timeout(CONNECT_TIMEOUT_MS) })
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
