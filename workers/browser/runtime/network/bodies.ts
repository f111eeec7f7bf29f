// A response whose whole body the page has asked for is finite and wanted, however slowly it comes.
import { expectAnswer } from "../time/clock.js";

const beingRead = new Set<Response>();

export function watchBodyReads(): void {
  for (const method of ["json", "text", "arrayBuffer", "blob"] as const) {
    const read = Reflect.get(Response.prototype, method) as () => Promise<unknown>;
    const watched = new Proxy(read, {
      apply(_read, response: Response): Promise<unknown> {
        beingRead.add(response);
        const arrive = expectAnswer();
        return read.call(response).finally(() => {
          beingRead.delete(response);
          arrive();
        });
      },
    });
    Reflect.set(Response.prototype, method, watched);
  }
}

export function bodiesBeingRead(): string[] {
  return Array.from(beingRead, (response) => response.url);
}
