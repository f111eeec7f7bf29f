/** A `sharedRoot`: how an app takes a failed request is one habit, on however many routes it shows. */
export function habitOnFailure(_message: string, { failsRequest }: { failsRequest: boolean }): string | undefined {
  return failsRequest ? "on failure" : undefined;
}
