export type ErrorCode =
  | "USAGE"
  | "CONFIG_NOT_FOUND"
  | "CONFIG_AMBIGUOUS"
  | "CONFIG_LOAD_FAILED"
  | "CONFIG_INVALID"
  | "UNKNOWN_FILTER"
  | "NO_CELLS"
  | "INIT_CONFLICT"
  | "BROWSER_NOT_FOUND"
  | "BROWSER_LAUNCH_FAILED"
  | "BROWSER_CLOSE_FAILED"
  | "BROWSER_UNSTABLE"
  | "CONNECT_FAILED"
  | "INSTALL_FAILED"
  | "APP_UNREACHABLE"
  | "WEB_SERVER_FAILED"
  | "AUTH_FAILED"
  | "DISCOVERY_FAILED"
  | "SCAN_LOCKED"
  | "OUTPUT_UNSAFE"
  | "OUTPUT_FAILED"
  | "RECOVERY_FAILED"
  | "REPORT_NOT_FOUND"
  | "REPORT_INVALID"
  | "BASELINES_INVALID"
  | "RECORDING_NOT_FOUND"
  | "RECORDING_INVALID"
  | "RECORDING_FAILED"
  | "BASE_FAILED"
  | "MERGE_REFUSED"
  | "OPEN_FAILED"
  | "ABORTED"
  | "INTERNAL_ERROR";

/** A usage, config, set-up or run-level error. A failed cell is never one: it is a value in the report. */
export class StatecraftError extends Error {
  override readonly name = "StatecraftError";
  /** Stable across releases, unlike the message. */
  readonly code: ErrorCode;
  /** What to do about it. */
  readonly hint: string;

  constructor(code: ErrorCode, message: string, hint: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.hint = hint;
  }
}

export function messageOf(error: unknown): string {
  if (typeof error !== "object" || error === null) return String(error);
  if ("message" in error && typeof error.message === "string" && error.message) return error.message;
  return error instanceof Error ? error.name : "an object with no message was thrown";
}

export function firstLineOf(error: unknown): string {
  return messageOf(error).split("\n", 1)[0] ?? "";
}

export function systemCodeOf(error: unknown): string | undefined {
  return (error as { code?: string } | null | undefined)?.code;
}

export function toStatecraftError(error: unknown): StatecraftError {
  if (error instanceof StatecraftError) return error;
  const hint = "This is a bug in Statecraft. Please report it with the command that you ran.";
  return new StatecraftError("INTERNAL_ERROR", messageOf(error), hint, { cause: error });
}

export function outputError(path: string, cause: unknown): StatecraftError {
  if (cause instanceof StatecraftError) return cause;
  const isFull = ["ENOSPC", "EDQUOT", "EFBIG"].includes(systemCodeOf(cause) ?? "");
  const hint = isFull
    ? "Free some disk space and try again."
    : "Check that you may write there and that no other program holds the file.";
  return new StatecraftError("OUTPUT_FAILED", `Could not write ${path}: ${messageOf(cause)}`, hint, { cause });
}
