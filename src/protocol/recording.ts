import type { Answer, Sent } from "../recording/model.js";
import type { Remembered } from "./memory.js";

/** What a job needs in order to record, or to replay. */
export interface RecordingOrder {
  /** Addresses that the config calls the front end's own, and the back end's. */
  live: string[];
  keep: string[];
  /** Absent while recording. */
  replay?: {
    folder: string;
    /** Of the whole recording, so that a thread knows when to read it again. */
    digest: string;
    page: string;
    role: string;
    variant: string;
    /** The page's clock starts here. */
    date: number;
    timeZone: string | undefined;
    /** What to say of a request that was not recorded. */
    advice: string;
  };
}

export interface HeardExchange {
  request: Sent;
  /** Absent if it never reached a server. It still shows which of its values the page makes up. */
  answer: Answer | undefined;
  /** Milliseconds since 1970. */
  sentAt: number;
  answeredAt: number;
}

/** What one visit of `record` saw. It is full of secrets, and stays off the disk. */
export interface Heard {
  exchanges: HeardExchange[];
  isHonest: boolean;
  endedAt: number;
  cookies: { name: string; value: string; httpOnly?: boolean }[];
  /** The values of the headers that are not kept, by name. */
  credentials: [string, string][];
  /** Lets the visit be repeated without its writes. */
  memory: Remembered[];
  /** The requests whose answers cannot be kept, each with its reason. */
  problems: string[];
}
