// What the report's page and the server that shows it tell each other.

export type Mark = "accepted" | "rejected";

export interface Decision {
  /** "undo" with no ids takes back the last step. */
  action: Mark | "undo";
  ids: string[];
  /** Names the pictures that the reviewer saw. */
  pictures: string;
}

export interface Marks {
  marks: Record<string, Mark>;
  /** What else to know of a decision, by id. */
  notes: Record<string, string>;
  /** Those that were accepted before this review, and so cannot be undone in it. */
  settled: string[];
  canUndo: boolean;
}

export interface ServerState extends Marks {
  /** Goes up with each new report. */
  edition: number;
  /** Under `watch`: what it is doing, if the page may be out of date. */
  activity: string | undefined;
}
