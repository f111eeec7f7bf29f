// Runs the jobs of one role, so that none is taken for signed in when it was not.
import type { AuthState } from "../../config/storage-state.js";
import type { Job, JobKind, JobResult } from "../../protocol/jobs.js";
import type { Renewal } from "../../protocol/login.js";
import type { Visit } from "../../protocol/visit.js";
import type { Seat, Seats } from "./seats.js";
import { Witnesses, type Standing } from "./witnesses.js";

const MAX_LOSSES_OF_JOB = 4;
/** A stored login that has served this many jobs on public pages is shared too. */
const JOBS_BEFORE_SHARING = 3;

/** A job's hold on a session, for all its tries. */
export interface Ticket {
  state(): AuthState;
  renew(renewal: Renewal): void;
}

export interface RoleMeans {
  run<Kind extends JobKind>(job: Job<Kind>, ticket: Ticket | undefined): Promise<JobResult<Kind>>;
  /** Answers that were remembered hold the tokens of a session that is over. */
  forgetMemory(): void;
  urls: string[];
}

export class Role {
  readonly seats: Seats;
  readonly #means: RoleMeans;
  readonly #witnesses: Witnesses;
  readonly #running = new Set<Promise<unknown>>();
  #served = 0;

  constructor(seats: Seats, means: RoleMeans) {
    [this.seats, this.#means] = [seats, means];
    this.#witnesses = new Witnesses({
      urls: means.urls,
      isStored: !seats.canSignIn,
      glance: async (visit, seat) => (await means.run({ kind: "glance", visit }, seat && this.#ticketFor(seat))).look,
    });
  }

  async run<Kind extends JobKind>(
    visit: Visit,
    attempt: (ticket: Ticket) => Promise<JobResult<Kind>>,
  ): Promise<JobResult<Kind>> {
    let wasUnsure = false;
    for (let losses = 0; ; this.#means.forgetMemory()) {
      const seat = await this.seats.take();
      try {
        const [result, standing]: [JobResult<Kind>, Standing] = await this.#try(visit, seat, attempt, wasUnsure);
        if (standing === "in") return result;
        wasUnsure ||= standing === "unsure";
        if (standing === "unsure") continue;
        const mayGoOn = standing === "lost" && ++losses <= MAX_LOSSES_OF_JOB && this.seats.lose(seat, losses);
        if (!mayGoOn) return { ...result, isSignedOut: true, inputs: [undefined] };
      } finally {
        if (this.#witnesses.hasOne || ++this.#served >= JOBS_BEFORE_SHARING) this.seats.shareIfSafe();
        this.seats.release(seat);
      }
    }
  }

  /** For a visit that the seat's own job may be waiting for. */
  async borrow(): Promise<Ticket> {
    return this.#ticketFor(await this.seats.first());
  }

  async #try<Kind extends JobKind>(
    visit: Visit,
    seat: Seat,
    attempt: (ticket: Ticket) => Promise<JobResult<Kind>>,
    isLastTry: boolean,
  ): Promise<[JobResult<Kind>, Standing]> {
    const running = this.#witnesses
      .prepare(visit, seat)
      .then(() => attempt(this.#ticketFor(seat)))
      .then(async ({ look, ...result }) => ({
        result,
        doubted: look && (await this.#witnesses.isInDoubt(visit, look)) ? look : undefined,
      }));
    this.#running.add(running);
    const { result, doubted } = await running.finally(() => this.#running.delete(running));
    if (!doubted) return [result, "in"];
    // One of them may be the first to show that the login works, or may have used up its token.
    if (!this.#witnesses.hasOne || !this.seats.canSignIn) await Promise.allSettled(this.#running);
    return [result, await this.#witnesses.judge(visit, doubted, seat, isLastTry)];
  }

  #ticketFor(seat: Seat): Ticket {
    return { state: () => seat.state, renew: (renewal) => this.seats.renew(seat, renewal) };
  }
}
