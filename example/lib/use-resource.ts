import { useEffect, useState } from "react";

export type Resource<T> =
  | { phase: "loading" }
  | { phase: "ready"; data: T }
  /** `status` is absent when the transport or the contract failed. */
  | { phase: "failed"; status?: number; retry: () => void };

/** Loads JSON in the browser and validates it. `parse` must keep its identity between renders. */
export function useResource<T>(url: string, parse: (payload: unknown) => T): Resource<T> {
  const [attempt, setAttempt] = useState(0);
  const [outcome, setOutcome] = useState<{ key: string; resource: Resource<T> }>();
  const key = `${attempt} ${url}`;

  useEffect(() => {
    const stale = new AbortController();
    const retry = (): void => setAttempt((previous) => previous + 1);
    async function load(): Promise<Resource<T>> {
      const response = await fetch(url, { signal: stale.signal });
      if (!response.ok) return { phase: "failed", status: response.status, retry };
      return { phase: "ready", data: parse(await response.json()) };
    }
    void load()
      .catch((): Resource<T> => ({ phase: "failed", retry }))
      .then((resource) => {
        if (!stale.signal.aborted) setOutcome({ key, resource });
      });
    return () => stale.abort();
  }, [url, parse, key]);

  return outcome?.key === key ? outcome.resource : { phase: "loading" };
}
