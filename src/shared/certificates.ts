// A dev server's certificate is often self-signed. Nobody can stand between two ends of one machine, so there any is accepted.
export const ANY_CERTIFICATE_ON_LOOPBACK = "--allow-insecure-localhost";

export const CERTIFICATE_ADVICE =
  "If you trust this server, pass --ignore-https-errors, or set context.ignoreHTTPSErrors in the config.";

/** The hosts that Chromium takes for this machine. */
export function isLoopback(url: string): boolean {
  return /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);
}
