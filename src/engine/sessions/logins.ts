// The logins of one run: one for each role, on each deployment.
import type { LoadedConfig } from "../../config/load-config.js";
import { savedLoginFile, saveLogin } from "../../config/saved-login.js";
import { loginFor, type Login } from "../../config/schema/auth.js";
import type { AuthState } from "../../config/storage-state.js";
import { FileDigests } from "../../inputs/file-digests.js";
import type { Job, JobKind, JobResult } from "../../protocol/jobs.js";
import type { LoginVisit } from "../../protocol/login.js";
import { withoutCredentials, type Visit } from "../../protocol/visit.js";
import { redactURL } from "../../report/redact.js";
import { stableText } from "../../shared/stable-text.js";
import { routeURL } from "../../shared/urls.js";
import { resolveUserPath } from "../../shared/user-paths.js";
import type { Engine } from "../engine.js";
import { loginError } from "./login-error.js";
import { Role, type RoleMeans, type Ticket } from "./role.js";
import { Seats } from "./seats.js";
import { readStoredLogin } from "./stored-login.js";

/** Hiding "admin" would blank out the app's own words. */
const LEAST_HIDDEN_LENGTH = 6;

interface Means extends Omit<RoleMeans, "urls"> {
  project: LoadedConfig & { cwd: string };
  loginVisit(auth: Visit["auth"], login: Login): LoginVisit;
  runLogin(visit: LoginVisit): Promise<JobResult<"login">>;
  warn: (message: string) => void;
}

function onOtherSide(own: LoginVisit, ownURL: string, otherSide: string): LoginVisit {
  const move = (url: string): string => url.replace(routeURL(ownURL, "/"), () => routeURL(otherSide, "/"));
  const context = withoutCredentials(own.context, otherSide);
  return { ...own, otherSide, url: move(own.url), otherURLs: own.otherURLs.map(move), context };
}

export class Logins {
  /** How each login came about, for the summary. */
  readonly notes = new Set<string>();
  readonly #engine: Engine;
  readonly #means: Means;
  readonly #roles = new Map<string, Role | undefined>();
  readonly #stored = new Map<Seats, { file: string; first: AuthState }>();

  constructor(engine: Engine, means: Means) {
    [this.#engine, this.#means] = [engine, means];
  }

  async stateFor(auth: Visit["auth"], otherSide: string | undefined): Promise<AuthState | undefined> {
    return (await this.borrow({ auth, otherSide }))?.state();
  }

  async borrow({ auth, otherSide }: Pick<Visit, "auth" | "otherSide">): Promise<Ticket | undefined> {
    return this.#roleFor(auth, otherSide)?.borrow();
  }

  async run<Kind extends JobKind>(
    { visit }: Job<Kind>,
    attempt: (ticket?: Ticket) => Promise<JobResult<Kind>>,
  ): Promise<JobResult<Kind>> {
    const role = this.#roleFor(visit.auth, visit.otherSide);
    const result = await (role ? role.run(visit, attempt) : attempt());
    if (!role) return result;
    const { warn } = this.#means;
    const { file } = this.#stored.get(role.seats) ?? {};
    if (result.isSignedOut) warn(await this.#explainSignedOut(role.seats));
    else if (file && !this.#isSaved(file) && role.seats.newest?.isRotating)
      warn(
        `The app exchanges the token in ${file} for a new one, so cells ran one at a time, and the file may not sign in again. A name and a password have neither limit.`,
      );
    // Only a page that was left the password can repeat it.
    const { password = "" } = loginFor(this.#means.project.config, visit.auth) ?? {};
    const isKept =
      password !== "" && JSON.stringify(role.seats.newest?.state.storageState.origins ?? "").includes(password);
    return isKept && password.length >= LEAST_HIDDEN_LENGTH
      ? { ...result, passwords: [...(result.passwords ?? []), password] }
      : result;
  }

  /** A stored login whose token has been used up would serve no other scan. */
  async finish(): Promise<void> {
    for (const [{ newest }, { file, first }] of this.#stored) {
      if (!newest || newest.state === first) continue;
      if (this.#isSaved(file)) await saveLogin(this.#means.project.config.baseURL, newest.state);
    }
  }

  #isSaved(file: string): boolean {
    return file === savedLoginFile(this.#means.project.config.baseURL);
  }

  async #explainSignedOut(seats: Seats): Promise<string> {
    const { origin } = new URL(this.#means.project.config.baseURL);
    const file = this.#stored.get(seats)?.file;
    if ((await seats.first()).state.hasLostKey)
      return "The login keeps a CryptoKey in IndexedDB that cannot be copied, and pages were signed out without it.";
    if (!file) return "The login went through, and pages were signed out all the same.";
    const which = this.#isSaved(file) ? "The saved session" : `The login in ${file}`;
    return `${which} no longer signs in. Run \`statecraft login ${origin}\`, or give the scan a name and a password.`;
  }

  #roleFor(auth: Visit["auth"], otherSide: string | undefined): Role | undefined {
    const key = JSON.stringify([auth, otherSide !== undefined]);
    const login = loginFor(this.#means.project.config, auth);
    if (!this.#roles.has(key)) this.#roles.set(key, login && this.#createRole(key, auth, login, otherSide));
    return this.#roles.get(key);
  }

  #createRole(key: string, auth: Visit["auth"], login: Login, otherSide: string | undefined): Role | undefined {
    const { project } = this.#means;
    const own = this.#means.loginVisit(auth, login);
    const visit = otherSide ? onOtherSide(own, project.config.baseURL, otherSide) : own;
    const file = login.storageState;
    const seats = file
      ? this.#storedSeats(key, file, otherSide)
      : new Seats(
          this.#engine.seats(
            key,
            stableText([visit, visit.scenario && new FileDigests().ofModule(visit.scenario.file)]),
          ),
          () => this.#signIn(visit, auth),
          true,
        );
    return seats && new Role(seats, { ...this.#means, urls: [visit.url, ...visit.otherURLs] });
  }

  #storedSeats(key: string, file: string, otherSide: string | undefined): Seats | undefined {
    const { project } = this.#means;
    const first = readStoredLogin(project, file, otherSide);
    if (!first) {
      const { origin } = new URL(otherSide ?? "");
      this.#means.warn(
        `${file} has no login for ${origin} , which was visited signed out. auth.setup signs in on both sides.`,
      );
      return undefined;
    }
    const kept = this.#engine.seats(key, stableText([resolveUserPath(project.configFolder, file), first]));
    const seats = new Seats(kept, async () => first, false);
    if (!otherSide) this.#stored.set(seats, { file, first });
    if (this.#isSaved(file)) this.notes.add(`Signed in with the session that \`statecraft login\` saved in ${file}`);
    return seats;
  }

  async #signIn(visit: LoginVisit, auth: Visit["auth"]): Promise<AuthState> {
    const { refusedLogins } = this.#engine;
    const key = stableText([new URL(visit.url).origin, visit.credentials]);
    const refusal = refusedLogins.get(key);
    if (refusal) throw refusal;
    const result = await this.#means.runLogin(visit);
    const { state, isRefused } = result.output ?? {};
    const role = typeof auth === "string" ? ` as the role ${auth}` : "";
    if (!state) {
      const error = await loginError(visit, result, this.#means.project.cwd, role);
      if (isRefused) refusedLogins.set(key, error);
      throw error;
    }
    if (state.form) this.notes.add(`Signed in${role} with the form at ${redactURL(state.form.url)}`);
    return state;
  }
}
