/** Each is far above real use, and listed in docs/guarantees.md. */
export const LIMITS = {
  cells: 20_000,
  workers: 64,
  idLength: 64,
  viewportSide: 8192,
  timeoutMs: 3_600_000,
  screenshotBytes: 64 * 1024 * 1024,
  reportBytes: 256 * 1024 * 1024,
  /** Entries kept for each kind of diagnostic in a cell. */
  diagnostics: 50,
  textLength: 2000,
} as const;
