// The environment's variables, as inputs.
import { digest } from "../shared/digest.js";

/** Digests, by name. */
export type Variables = Record<string, string>;

/** Stands for the list of names, which code reads by enumerating. No variable can be called this. */
export const ALL_NAMES = "=";

export function variableDigest(name: string, env: NodeJS.ProcessEnv): string {
  return digest(JSON.stringify([name === ALL_NAMES ? Object.keys(env).toSorted() : env[name]]));
}

export function whichVariableChanged(variables: Variables): string | undefined {
  const name = Object.keys(variables).find((each) => variables[each] !== variableDigest(each, process.env));
  if (name === undefined) return undefined;
  return name === ALL_NAMES ? "the list of variables changed" : `the variable ${name} changed`;
}
