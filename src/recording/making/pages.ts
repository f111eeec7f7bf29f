// Turns the visits of `record` into pages that may be committed.
import { unescape } from "node:querystring";
import type { Config } from "../../config/schema/config.js";
import { configValues } from "../../inputs/values.js";
import { groupBy } from "../../shared/group-by.js";
import { withoutQuery } from "../../shared/urls.js";
import { mapAnswer, moveOrigin, OWN_ORIGIN, type Entry, type RecordedPage, type Sent } from "../model.js";
import { identityOf, mapRequest, MARKER, valuesOf } from "../request-values.js";
import { isPasswordField } from "../secrets/fields.js";
import { storeLogin } from "../secrets/login.js";
import { isAsset, Secrets } from "../secrets/secrets.js";
import { JWT } from "../secrets/stand-ins.js";
import { composeSeries, hasSameData, inStableOrder, type Series } from "./compose.js";
import { PassingValues, type Marked } from "./passing.js";
import type { HeardVisit } from "./recorder.js";

export interface Making {
  config: Config;
  replaced: string[];
  old: Map<string, RecordedPage>;
  /** Only some states, viewports or themes were visited, so what the others need has to stay. */
  isPartial: boolean;
}

function passwordsOf(visits: HeardVisit[], { auth, roles = {}, baseURL }: Config): string[] {
  const basic = visits.flatMap(({ visit }) => [visit.context.httpCredentials ?? []].flat());
  const logins = [auth ?? [], Object.values(roles), basic, { password: unescape(new URL(baseURL).password) }].flat();
  return [
    ...new Set([...logins.flatMap(({ password }) => password || []), ...visits.flatMap(({ passwords }) => passwords)]),
  ];
}

/** A password such as "admin" is also a name or a path, which the app cannot do without. */
function isAppsWord(password: string, visits: HeardVisit[], { auth, roles = {} }: Config): boolean {
  const isIn = ({ request, answer }: HeardVisit["exchanges"][number]): boolean =>
    request.url.split(/[/?]/).includes(password) || (answer?.body.text.includes(`"${password}":`) ?? false);
  const isName = [auth, ...Object.values(roles)].some((login) => login?.username === password);
  return /^[a-z]+$/i.test(password) && (isName || visits.some(({ exchanges }) => exchanges.some(isIn)));
}

export class PageMaker {
  readonly secrets: Secrets;
  readonly warnings: string[] = [];
  readonly #making: Making;
  readonly #visits: HeardVisit[];

  constructor(visits: HeardVisit[], making: Making) {
    const { config, replaced } = making;
    // Whichever thread came first, the stand-ins are the same.
    const orderOf = ({ page, variant, isHonest }: HeardVisit): string => `${page} ${variant} ${Number(!isHonest)}`;
    this.#visits = visits.toSorted((a, b) => Number(orderOf(a) > orderOf(b)) - Number(orderOf(a) < orderOf(b)));
    this.#making = making;
    this.secrets = new Secrets(
      { replaced, plain: config.recording.plain },
      visits.map(({ visit }) => visit.url),
      visits,
    );
    for (const password of passwordsOf(visits, config)) {
      if (!isAppsWord(password, visits, config)) this.secrets.standIns.addPassword(password);
      else
        this.warnings.push(
          "A password is also a user's name or a word of the app, and is replaced only in password fields.",
        );
    }
    for (const login of new Set(this.#visits.map((each) => each.login))) if (login) this.secrets.learnLogin(login);
    for (const heard of this.#visits) {
      for (const [name, value] of configValues(config.baseURL, heard.visit.context))
        this.secrets.learnCredential(value, name);
      this.secrets.learnVisit(heard);
    }
  }

  /** A page whose data is as it was is given back as the very same object. */
  make(): Promise<RecordedPage[]> {
    return Promise.all([...groupBy(this.#visits, ({ page }) => page).values()].map((own) => this.#makePage(own)));
  }

  async #makePage(visits: HeardVisit[]): Promise<RecordedPage> {
    const { config, replaced, old, isPartial } = this.#making;
    const { standIns } = this.secrets;
    const isSignedIn = ({ exchanges }: HeardVisit): boolean => !exchanges.some(({ answer }) => answer?.status === 401);
    const first = visits.find(isSignedIn) ?? (visits[0] as HeardVisit);
    const series = this.#seriesOf([first, ...visits.filter((each) => each !== first)]);
    const entries = series.flatMap(({ request, answers, variant }) =>
      answers.map((answer) => ({ request, variant, answer: this.#cleanAnswer(request, answer) })),
    );
    for (const { request, answer } of entries.filter((entry) => entry.answer.isUnread && !isAsset(entry.request)))
      this.warnings.push(
        `${request.method} ${moveOrigin(withoutQuery(request.url), OWN_ORIGIN, new URL(config.baseURL).origin)} answered ${answer.status}, and is recorded without its body, which the page never read.`,
      );
    const before = old.get(first.page);
    const slotOf = ({ request, variant }: Entry): string => `${identityOf(request)} ${variant}`;
    const slots = new Set(entries.map(slotOf));
    const kept = isPartial && before ? before.entries.filter((entry) => !slots.has(slotOf(entry))) : [];
    const page: RecordedPage = {
      key: first.page,
      title: standIns.scrub(first.title),
      role: first.role,
      // No answer of this visit is then from the future.
      date: new Date(Math.ceil(first.endedAt / 1000) * 1000).toISOString(),
      timeZone: new Intl.DateTimeFormat().resolvedOptions().timeZone,
      login: first.login && (await storeLogin(first.login, standIns, config.baseURL)),
      replaced,
      entries: inStableOrder([
        ...kept.map((entry) => ({ ...entry, answer: this.#cleanAnswer(entry.request, entry.answer) })),
        ...entries,
      ]),
    };
    return before && hasSameData(before, page, series) ? before : page;
  }

  #seriesOf(visits: HeardVisit[]): Series[] {
    const { standIns } = this.secrets;
    const sightings = visits.map((each) => ({
      ...each,
      address: unescape(each.visit.url),
      stored: JSON.stringify(each.login ?? ""),
    }));
    const passing = new PassingValues(sightings, (value) => standIns.has(value));
    const clean = ({ request, answer, taken }: Marked): Marked => ({
      request: this.#cleanRequest(request),
      answer,
      taken,
    });
    return composeSeries(
      sightings.map((visit) => ({
        variant: visit.variant,
        exchanges: visit.exchanges.map((exchange) => clean(passing.mark(visit, exchange))),
      })),
    );
  }

  #cleanRequest(request: Sent): Sent {
    const { standIns } = this.secrets;
    const isBinary = request.body?.isBinary ?? false;
    const clean = mapRequest(request, (value, place) => {
      const path = place.split("/");
      const name = path.at(-1) ?? "";
      const isTyped =
        /pass/i.test(name) && isPasswordField({ path, name, isText: true }, value) && !value.match(MARKER);
      // Each login has another JWT, which tells no two requests apart.
      return isTyped ? "{{secret}}" : standIns.scrub(value.replace(JWT, "{{secret}}"), isBinary && place === "body");
    });
    const leaks = [...valuesOf(clean).keys()].some((place) => standIns.scrub(place) !== place);
    // A secret may even be a key's name.
    return leaks
      ? {
          ...clean,
          url: standIns.scrub(clean.url),
          body: clean.body && { ...clean.body, text: standIns.scrub(clean.body.text) },
        }
      : clean;
  }

  #cleanAnswer(request: Sent, answer: Entry["answer"]): Entry["answer"] {
    const { standIns } = this.secrets;
    const { origin } = new URL(this.#making.config.baseURL);
    return mapAnswer(answer, (text, isBinary) => {
      const clean = isAsset(request) ? standIns.scrubAsset(text) : standIns.scrub(text, isBinary);
      return isBinary ? clean : moveOrigin(clean, origin, OWN_ORIGIN);
    });
  }
}
