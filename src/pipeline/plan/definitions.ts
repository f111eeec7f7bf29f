// Digests of all that defines a cell. A stored record stands for a cell only while its digest is the same.
// What the app does is no part of that, and so neither is what probing derived.
import type { LoadedConfig } from "../../config/load-config.js";
import { loginFor } from "../../config/schema/auth.js";
import { describeStep } from "../../config/schema/steps.js";
import { FileDigests } from "../../inputs/file-digests.js";
import type { Cell } from "../../protocol/cell.js";
import { redactSecrets } from "../../report/redact.js";
import { digest } from "../../shared/digest.js";
import { stableText } from "../../shared/stable-text.js";
import { routeURL } from "../../shared/urls.js";
import { resolveUserPath } from "../../shared/user-paths.js";

export type DefinedCell = Omit<Cell, "index" | "digest">;

/** Times, tokens and local ports, which a config may work out anew on each machine. */
function withoutMachineValues(text: string): string {
  return redactSecrets(text).replace(/\d{4}-\d\d-\d\dT[\d:.]+|\b1\d{9}(\d{3})?\b|(?<=localhost|127\.0\.0\.1):\d+/g, "");
}

function withoutOrigin(url: string | undefined): string | undefined {
  return url?.replace(/^\w+:\/\/[^/]*/, "");
}

export class Definitions {
  readonly #project: LoadedConfig;
  readonly #files = new FileDigests();

  constructor(project: LoadedConfig) {
    this.#project = project;
  }

  /** For the shards of one scan, which may run in other folders, on other ports and with logins of their own. */
  portable(cell: DefinedCell): string {
    const { config } = this.#project;
    const { httpCredentials, extraHTTPHeaders = {}, proxy: _proxy, ...context } = cell.context;
    const mocks = cell.mocks
      .filter((mock) => !mock.isDerived)
      .map(({ url, file, body, headers, ...mock }) => [
        mock,
        withoutOrigin(url),
        file && this.#files.ofFile(file),
        withoutMachineValues(stableText([body, headers])),
      ]);
    return digest(
      stableText([
        [withoutOrigin(cell.url), withoutOrigin(cell.endsAt), cell.ready, cell.status, cell.derive, cell.data, mocks],
        [cell.scenario?.source, cell.scenario && this.#files.ofModule(cell.scenario.file)],
        [cell.viewport, cell.themeSetup, cell.freeze, cell.fullPage, cell.mask],
        [
          context,
          httpCredentials !== undefined,
          Object.keys(extraHTTPHeaders),
          typeof cell.auth === "string" ? cell.auth : cell.auth && config.auth !== undefined,
        ],
        [cell.checks, cell.exempt, cell.ignore, cell.visual, config.failOn, cell.sweepsBetween],
        cell.baselines?.map(({ file, platform }) => [this.#files.ofFile(file), platform]),
        [cell.steps.map(describeStep), cell.allowsWrites, withoutMachineValues(stableText(cell.localStorage))],
        ...(cell.hide.length + cell.css.length > 0 ? [[cell.hide, cell.css]] : []),
        ...(cell.rendering ? [cell.rendering] : []),
        ...(config.replay ? ["replay"] : []),
        ...(cell.against ? [cell.against.commit ?? withoutMachineValues(routeURL(cell.against.baseURL, ""))] : []),
      ]),
    );
  }

  /** For a later scan, which must also be of the same app, seen by the same user. */
  exact(cell: DefinedCell): string {
    const { config } = this.#project;
    const servers = config.webServer?.map(({ command, cwd, env, interceptFetch }) => [
      command,
      cwd,
      env,
      interceptFetch,
    ]);
    const mocks = cell.mocks.filter((mock) => !mock.isDerived).map(({ url, body, headers }) => [url, body, headers]);
    const app = [
      cell.url,
      new URL(config.baseURL).username,
      config.browser.args,
      servers,
      ...(cell.against ? [routeURL(cell.against.baseURL, "")] : []),
    ];
    return digest(
      stableText([this.portable(cell), app, mocks, cell.context, cell.steps, cell.localStorage, this.#login(cell)]),
    );
  }

  #login({ auth }: DefinedCell): string | undefined {
    const { config, configFolder } = this.#project;
    const { setup, storageState, username } = loginFor(config, auth) ?? {};
    const file = setup ?? storageState;
    return file ? this.#files.ofModule(resolveUserPath(configFolder, file)) : username;
  }
}
