// Pure: where in a recording a visit belongs.
import type { Config } from "../config/schema/config.js";
import { CREDENTIAL_NAME } from "../inputs/values.js";
import type { Visit } from "../protocol/visit.js";
import { redactURL } from "../report/redact.js";
import { digest } from "../shared/digest.js";
import { stableText } from "../shared/stable-text.js";
import { pathOf } from "../shared/urls.js";

export interface Place {
  page: string;
  title: string;
  role: string;
  variant: string;
}

/** In brackets, which the id of a role cannot have. */
export function roleOf(auth: Visit["auth"]): string {
  return typeof auth === "string" ? auth : auth ? "(default)" : "(signed out)";
}

export function placeInRecording(visit: Visit, config: Config): Place {
  const { url, steps, scenario, localStorage, context, routeId, stateId, themeSetup } = visit;
  const basePath = new URL(config.baseURL).pathname.replace(/\/$/, "");
  const whole = pathOf(url);
  // A token in the address is another one in CI.
  const path = whole
    .slice(whole.startsWith(basePath) ? basePath.length : 0)
    .replace(/([?&])([^=&#]+)=[^&#]*/g, (pair, mark: string, name: string) =>
      CREDENTIAL_NAME.test(name.replace(/author(?!iz)/i, "")) ? mark + name : pair,
    );
  const role = roleOf(visit.auth);
  // Any of these may make the server answer the same request otherwise.
  const isSetUp =
    steps.length + Object.keys(localStorage).length > 0 ||
    scenario !== null ||
    stableText(context) !== stableText(config.context ?? {});
  const variant = [isSetUp ? `${routeId}/${stateId}` : [], themeSetup.cookies ? `theme ${themeSetup.id}` : []];
  return { page: digest(stableText([path, role])), title: redactURL(path), role, variant: variant.flat().join(", ") };
}
