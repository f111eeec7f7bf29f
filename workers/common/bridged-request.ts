// Playwright drops a request's body on its way from a stock Firefox, and mistakes some types. So the bridge sends both
// along in a header, which never reaches a server.
export const DETAILS_HEADER = "x-statecraft-details";

export interface RequestDetails {
  type: string | undefined;
  /** In base64. */
  body: string | undefined;
}
