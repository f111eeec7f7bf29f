import type { GuestWork } from "../protocol/guest.js";

/** By its address, as the threads' entry is. */
export function loadGuestWork(): Promise<GuestWork> {
  return import(new URL("../../workers/guest/guest.js", import.meta.url).href) as Promise<GuestWork>;
}
