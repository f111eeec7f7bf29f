// What a visit is made from on our side, in parts that can be named when one differs.
import type { LoadedConfig } from "../config/load-config.js";
import { loginFor } from "../config/schema/auth.js";
import type { Cell } from "../protocol/cell.js";
import type { Visit } from "../protocol/visit.js";
import type { Recording } from "../recording/recording.js";
import { digest } from "../shared/digest.js";
import { stableText } from "../shared/stable-text.js";
import { resolveUserPath } from "../shared/user-paths.js";
import { ownVersion } from "../shared/version.js";
import { FileDigests } from "./file-digests.js";

/** Digests, by what a reason calls each. */
export type Makings = Record<string, string>;

/** What draws the pages. */
export interface Machine {
  browser: string;
  fonts: string;
}

export interface Setting extends LoadedConfig {
  recording?: Recording | undefined;
  browsing: { headed: boolean; trace: boolean; connect: string | undefined };
}

/** Whatever a scenario reads by these means is out of sight. */
const READS_ELSEWHERE =
  /\b(readFile|readdir|createReadStream|exec|execFile|spawn)(Sync)?\s*\(|(?<![.\w])fetch\s*\(|\.request\s*\.\s*(get|post|put|patch|fetch)\b|\brouteFromHAR\b|[{,]\s*path\s*[:,}]|\bimport\s*\((?!\s*["'])/;

export class MakingsReader {
  readonly files = new FileDigests();
  readonly #setting: Setting;
  readonly #timeZone = new Intl.DateTimeFormat().resolvedOptions().timeZone;

  constructor(setting: Setting) {
    this.#setting = setting;
  }

  of(visit: Visit & Partial<Cell>, { browser, fonts }: Machine): Makings {
    const { config, configFolder, browsing } = this.#setting;
    const { index: _index, digest: _digest, isSecondLook: _look, party: _party, ...defined } = visit;
    const { scenario, mocks, baselines, realScreens, probeFailure, longPolls, ...rest } = defined;
    const own = mocks.filter(({ isDerived }) => !isDerived);
    const { setup, storageState, username } = loginFor(config, visit.auth) ?? {};
    const parts = {
      "Statecraft's version": ownVersion(),
      "the browser": [browser, config.browser.args, browsing.headed],
      "the set of installed fonts": fonts,
      "the time zone": this.#timeZone,
      "the config": [
        [rest, scenario?.source, own.map(({ file: _file, ...mock }) => mock)],
        [config.baseURL, config.failOn, config.timeouts, config.webServer, browsing.trace],
      ],
      "whether data is replayed": this.#setting.recording && config.recording,
      "the scenario": scenario && this.files.ofModule(scenario.file),
      "a mock's file": own.map(({ file }) => file && this.files.ofFile(file)),
      "the login": [
        username,
        setup && this.files.ofModule(resolveUserPath(configFolder, setup)),
        storageState && this.files.ofFile(resolveUserPath(configFolder, storageState)),
      ],
      "the baseline": baselines?.map(({ file, platform, madeOn }) => [this.files.ofFile(file), platform, madeOn]),
      "the page's real data": [mocks.filter(({ isDerived }) => isDerived), realScreens, probeFailure, longPolls],
    };
    return Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, digest(stableText([part]))]));
  }

  doubtAbout({ scenario, against }: Visit & Partial<Cell>): string | undefined {
    if (against && !(against.commit && this.#setting.recording)) return "--against captures both sides anew";
    const means = scenario && READS_ELSEWHERE.exec(this.files.sourceOf(scenario.file))?.[0];
    return means ? `${scenario.source} reads something by itself (${means.replace(/\W+/g, " ").trim()})` : undefined;
  }
}
