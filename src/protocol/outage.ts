import type { Screen } from "../shared/screen.js";

/** A data request that failed, as a mock would name it. */
export interface FailedCall {
  method: string;
  url: string;
  operation: string | undefined;
  /** The app's server made it. */
  isOnServer: boolean;
}

/** The page as it looked with its failed requests. */
export interface OutageScene extends Screen {
  /** Another data request was answered. */
  hasData: boolean;
  /** Of each request that the state itself has failed. */
  forced: { origin: string; isRead: boolean }[];
}

/** As a mock's JSON, the page reads this as a value that has every field, and is a list too. */
export const ANY_DATA = "statecraft: any data";
