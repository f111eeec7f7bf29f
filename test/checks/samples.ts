import { CHECKS } from "../../workers/checks/registry.js";

/** For each check that looks into the page: pages on which it alone fires, once, and look-alikes on which nothing fires. test/modes/ has those of the modes' checks. */
export const SAMPLES = await Promise.all(
  CHECKS.filter((check) => "inPage" in check && !check.isForModes).map(async ({ id, defaultLevel }) => {
    const { fires, quiet, fullPage = false, settings = {} } = (await import(`./samples/${id}.js`)).default;
    return { id, isOnByDefault: defaultLevel !== "off", fires, quiet, fullPage, settings };
  }),
);
