/** Each is far above real use, and listed in docs/guarantees.md. */
export const LIMITS = {
  cells: 20_000,
  workers: 64,
  shards: 256,
  idLength: 64,
  viewportSide: 8192,
  deviceScaleFactor: 4,
  /** Of a full-page picture, in device pixels. */
  pageHeight: 16_384,
  discoveredRoutes: 500,
  /** Links that a report lists as left out. */
  leftOut: 500,
  /** Causes that get a picture of their own. */
  findingsOfCheck: 200,
  crops: 300,
  retries: 10,
  steps: 100,
  /** Of one `derive: "partial"`. */
  partialStates: 12,
  /** For one route at one viewport: the controls that exploring tries, and the states that it keeps. */
  exploredControls: 120,
  exploredStates: 30,
  /** A mock's file, or a storage state. */
  dataFileBytes: 32 * 1024 * 1024,
  /** The requests of one cell that `--changed` keeps track of. */
  inputs: 10_000,
  /** Of one honest visit, which together may be as large as a data file. */
  rememberedAnswers: 500,
  /** Of all the honest visits of a run. */
  memoryBytes: 256 * 1024 * 1024,
  /** All its files together. One answer may be as large as a data file. */
  recordingBytes: 128 * 1024 * 1024,
  timeoutMs: 3_600_000,
  screenshotBytes: 64 * 1024 * 1024,
  /** Of a picture that is compared with its baseline. */
  comparedPixels: 100_000_000,
  reportBytes: 256 * 1024 * 1024,
  /** Of the pictures in a single file, which as text must stay within the limit of a report. */
  singleFilePictureBytes: 128 * 1024 * 1024,
  /** A zip that `review` takes, and what it unpacks to. */
  importedBytes: 1024 * 1024 * 1024,
  decisionBytes: 4 * 1024 * 1024,
  /** Entries kept for each kind of diagnostic in a cell. */
  diagnostics: 50,
  textLength: 2000,
} as const;
