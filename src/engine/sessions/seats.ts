// The sessions of one role. Jobs share one, until the app shows that a token is good for one use only.
import { EventEmitter, once } from "node:events";
import type { AuthState } from "../../config/storage-state.js";
import type { Renewal } from "../../protocol/login.js";

/** Logins are often limited by rate. */
const MAX_SESSIONS = 4;

export interface Seat {
  state: AuthState;
  /** While the seat is shared, what the app gave in exchange for `state`. */
  renewal?: Renewal | undefined;
  users: number;
}

export class Seats {
  /** False for a stored login, which is the only one there will be. */
  readonly canSignIn: boolean;
  readonly #seats: Seat[];
  readonly #signIn: () => Promise<AuthState>;
  readonly #changes = new EventEmitter().setMaxListeners(0);
  /** A seat serves one job at a time, and each hands the newest tokens on to the next. */
  #isHandedOn: boolean;
  #hasRenewedByWrite = false;
  #losses = 0;
  #limit: number;
  #isSigningIn = false;
  #failure: { error: unknown } | undefined;

  /** `seats` outlives the run. */
  constructor(seats: Seat[], signIn: () => Promise<AuthState>, canSignIn: boolean) {
    [this.#seats, this.#signIn, this.canSignIn] = [seats, signIn, canSignIn];
    // Using a stored token twice might end the session for good.
    this.#isHandedOn = !canSignIn || seats.length > 1;
    this.#limit = canSignIn ? MAX_SESSIONS : 1;
  }

  /** The last tokens that the app gave, and whether it has used up the first ones. */
  get newest(): { state: AuthState; isRotating: boolean } | undefined {
    const [seat] = this.#seats;
    const isRotating = this.#hasRenewedByWrite || (this.#isHandedOn && this.#losses > 0);
    return seat && { state: seat.renewal?.state ?? seat.state, isRotating };
  }

  /** Without waiting for it to be free. */
  async first(): Promise<Seat> {
    if (this.#seats[0]) return this.#seats[0];
    const seat = await this.take();
    this.release(seat);
    return seat;
  }

  async take(): Promise<Seat> {
    for (;;) {
      const seat = this.#seats.find(({ users }) => users === 0 || !this.#isHandedOn);
      if (seat) return Object.assign(seat, { users: seat.users + 1 });
      // A login that has failed is never tried again.
      if (this.#failure && this.#seats.length === 0) throw this.#failure.error;
      if (!this.#failure && !this.#isSigningIn && this.#seats.length < this.#limit) void this.#open();
      await once(this.#changes, "change");
    }
  }

  release(seat: Seat): void {
    seat.users--;
    this.#changes.emit("change");
  }

  renew(seat: Seat, renewal: Renewal): void {
    this.#hasRenewedByWrite ||= renewal.isByWrite;
    Object.assign(seat, this.#isHandedOn ? { state: renewal.state, renewal: undefined } : { renewal });
  }

  /** Call it once a stored login has been seen to work. */
  shareIfSafe(): void {
    if (this.canSignIn || this.#hasRenewedByWrite || this.#losses > 0) return;
    this.#isHandedOn = false;
    this.#changes.emit("change");
  }

  /** `inRow` counts the losses of one job. Gives whether there is another session to try. */
  lose(seat: Seat, inRow: number): boolean {
    // The app may allow a user one session only.
    if (inRow > 2) this.#limit = 1;
    const place = this.#seats.indexOf(seat);
    if (place < 0) return true;
    if (!this.canSignIn && !seat.renewal) return false;
    this.#isHandedOn ||=
      !this.canSignIn || this.#hasRenewedByWrite || inRow > 1 || (Boolean(seat.renewal) && this.#losses > 0);
    this.#losses++;
    this.#seats.splice(place, 1, ...(seat.renewal && !this.canSignIn ? [{ state: seat.renewal.state, users: 0 }] : []));
    return true;
  }

  async #open(): Promise<void> {
    this.#isSigningIn = true;
    await this.#signIn().then(
      (state) => this.#seats.push({ state, users: 0 }),
      (error: unknown) => (this.#failure = { error }),
    );
    this.#isSigningIn = false;
    this.#changes.emit("change");
  }
}
