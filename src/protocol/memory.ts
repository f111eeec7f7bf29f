/** A request, as memory tells it from others. */
export interface Asked {
  /** Its method, path and operation. */
  key: string;
  /** Its query and body. */
  input: string;
  /** Those of its JSON-RPC calls, which `input` leaves out. */
  ids: unknown[];
}

/** The answer that an honest visit got to a request which may be a write. It is never written to disk. */
export interface Remembered extends Asked {
  /** 0 if it was never answered, as a long poll is not. */
  status: number;
  headers: Record<string, string>;
  /** For a message on a socket: the messages that followed it, as a JSON list. */
  body: Uint8Array;
  /** It holds a credential, and so must not be shown to another deployment's page. */
  isSecret: boolean;
  /** In a replay: what to say of it, since the recording lacks it. */
  miss?: string | undefined;
}

/** "on request": the job may stop and ask for an honest visit, once its page needs one. */
export type JobMemory = Remembered[] | "on request";
