export interface StatecraftShutdown {
  /** Sent to the server's process group. */
  signal: "SIGINT" | "SIGTERM";
  /** Milliseconds to wait before the server is killed. With 0 it is never killed, and the scan waits for it. */
  timeout: number;
}

/** Each named group of the match becomes an environment variable, in upper case. */
export interface StatecraftServerOutput {
  /** What the server prints on stdout once it is ready. */
  stdout?: RegExp | undefined;
  /** What the server prints on stderr once it is ready. */
  stderr?: RegExp | undefined;
}

export interface StatecraftWebServer {
  /** Run by the system's shell. */
  command: string;
  /** What messages call this server. Default: its command. */
  name?: string | undefined;
  /** Polled until it answers with a status below 404. Default: `baseURL`. */
  url?: string | undefined;
  /** Wait for this port on localhost instead of a URL. */
  port?: number | undefined;
  /** Where the command runs. Default: the config's folder. */
  cwd?: string | undefined;
  /** More environment variables for the command. */
  env?: Record<string, string> | undefined;
  /** Milliseconds to start. Default: 60000. */
  timeout?: number | undefined;
  /** Use a server that already listens there, and leave it running. Default: true. */
  reuseExistingServer?: boolean | undefined;
  /** Let mocks answer the fetches that this Node server makes for a cell. Default: false. */
  interceptFetch?: boolean | undefined;
  /** Accept any certificate while waiting for the server, as on loopback. For the pages too, set it in `context`. Default: false. */
  ignoreHTTPSErrors?: boolean | undefined;
  /** "pipe" copies the server's stdout to stderr. Default: "ignore". */
  stdout?: "pipe" | "ignore" | undefined;
  /** "pipe" copies the server's stderr to stderr. Default: "ignore". */
  stderr?: "pipe" | "ignore" | undefined;
  /** The server has started once it prints this, or answers at `url` or `port` if one is given. Default: ask `baseURL`. */
  wait?: StatecraftServerOutput | undefined;
  /** Ask the server to end before it is killed. Not on Windows. Default: kill it at once. */
  gracefulShutdown?: StatecraftShutdown | undefined;
}
