// Decides when a job has not had a fair chance yet.
import type { Job, JobKind, JobResult } from "../protocol/jobs.js";
import type { Remembered } from "../protocol/memory.js";
import { plainVisit, type Visit } from "../protocol/visit.js";
import { Memories } from "./memories.js";
import type { Ticket } from "./sessions/role.js";

/** What a dev server's first compile looks like from outside. */
const COLD_START_CODES = ["NAVIGATION_FAILED", "READINESS_FAILED", "TIMEOUT", "MOCK_UNUSED"];

/** Vite may find more dependencies after its first reload. */
const MAX_RELOADS = 2;

/** The others only ask what the app does, which is the same however its page is drawn. */
const DRAWN_IN_MODE: JobKind[] = ["capture", "at-width"];

export type TicketedJob<Kind extends JobKind> = Job<Kind> & { ticket?: Ticket | undefined };

export type RunOnce = <Kind extends JobKind>(
  job: TicketedJob<Kind>,
  options?: { isPatient: boolean },
) => Promise<JobResult<Kind>>;

type BorrowTicket = (visit: Visit) => Promise<Ticket | undefined>;

function withPlainRendering<Kind extends JobKind>(job: TicketedJob<Kind>): TicketedJob<Kind> {
  return job.visit.rendering ? { ...job, visit: { ...job.visit, rendering: undefined } } : job;
}

function looksCold({ metObstacle, unsettled, failures }: JobResult): boolean {
  return !metObstacle && (Boolean(unsettled) || failures.some(({ code }) => COLD_START_CODES.includes(code)));
}

/** A page may react to a save that fails by throwing later, or by leaving. A step's own save has to fail, to be seen. */
function mayBeBlocksDoing({ hasFailedRequest, hasActed, failures }: JobResult): boolean {
  return Boolean(hasFailedRequest) && failures.some(({ code }) => !hasActed || /^(PAGE|CONSOLE)_ERROR$/.test(code));
}

export class Attempts {
  readonly memories = new Memories();
  readonly #runOnce: RunOnce;
  readonly #borrowTicket: BorrowTicket;
  readonly #warmUps = new Map<string, Promise<unknown>>();
  readonly #warmURLs = new Set<string>();

  constructor(runOnce: RunOnce, borrowTicket: BorrowTicket) {
    this.#runOnce = (job, options) =>
      runOnce(DRAWN_IN_MODE.includes(job.kind) ? job : withPlainRendering(job), options);
    this.#borrowTicket = borrowTicket;
  }

  /** With `mayBeCold`, trouble at an address that has had no warm-up gets one, and then another try. */
  async run<Kind extends JobKind>(job: TicketedJob<Kind>, mayBeCold: boolean): Promise<JobResult<Kind>> {
    const isUnwarmed = mayBeCold && !this.#warmURLs.has(job.visit.url);
    let result = await this.#runToBestMoment(job);
    const { pinnedViewport } = result;
    if (pinnedViewport) {
      const visit = { ...job.visit, viewport: pinnedViewport, sweepsBetween: undefined, isPinned: true };
      return { ...(await this.run({ ...job, visit, followers: undefined }, mayBeCold)), pinnedViewport };
    }
    if (result.cannotRun) return result;
    // Only the server warming up is meant. A page that always reloads fails again.
    for (let tries = 0; result.hasReloaded && tries < MAX_RELOADS; tries++) result = await this.#runToBestMoment(job);
    if (mayBeBlocksDoing(result))
      result = await this.#runToBestMoment({ ...job, visit: { ...job.visit, holdsBlocked: true } });
    if (!isUnwarmed || !looksCold(result)) return result;
    await this.#warmUp(job);
    return { ...(await this.#runToBestMoment(job)), coldTry: result };
  }

  /** The page's clock cannot be turned back, so a job that stepped it too far starts over and stops earlier. */
  async #runToBestMoment<Kind extends JobKind>(job: TicketedJob<Kind>): Promise<JobResult<Kind>> {
    const result = await this.#runWithMemory(job);
    const { clockStops } = job.visit;
    const isNew = Object.keys(result.clockStops ?? {}).some((stepsTaken) => !(stepsTaken in (clockStops ?? {})));
    if (!isNew) return result;
    return this.#runToBestMoment({
      ...job,
      visit: { ...job.visit, clockStops: { ...clockStops, ...result.clockStops } },
    });
  }

  /** An honest visit is made only once a page has needed one. A probe is often one already. */
  async #runWithMemory<Kind extends JobKind>(job: TicketedJob<Kind>): Promise<JobResult<Kind>> {
    const known = await this.memories.find(job.visit);
    const { memory, ...result } = await this.#runOnce({ ...job, memory: known ?? "on request" });
    if (memory) await this.memories.obtain(job.visit, async () => memory);
    if (!result.needsMemory) return result;
    const remember = async (visit: Visit): Promise<Remembered[]> => {
      // The other side is answered from a visit to this one, which must have this one's login.
      const ticket = visit.otherSide === job.visit.otherSide ? job.ticket : await this.#borrowTicket(visit);
      return (await this.#runOnce({ kind: "remember", visit, ticket }, { isPatient: true })).memory ?? [];
    };
    return this.#runOnce({ ...job, memory: await this.memories.obtain(job.visit, remember) });
  }

  /** One patient visit an address, and only after trouble, so that a warm server pays nothing. */
  async #warmUp({ visit, ticket }: TicketedJob<JobKind>): Promise<void> {
    const warmUp =
      this.#warmUps.get(visit.url) ??
      this.#runOnce({ kind: "warm-up", visit: plainVisit(visit), ticket }, { isPatient: true });
    this.#warmUps.set(visit.url, warmUp);
    await warmUp;
    this.#warmURLs.add(visit.url);
  }
}
