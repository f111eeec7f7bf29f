import type { Cell } from "../../../protocol/cell.js";

/** They are captured by one worker, and held until all have their turn. */
const MAX_PARTY = 16;

/** The cells of each state and mode together. */
export function* inParties(cells: Iterable<Cell>): Generator<Cell[]> {
  let waiting: Cell[] = [];
  function close(): Cell[] {
    const party = { size: waiting.length };
    return waiting.splice(0).map((cell) => ({ ...cell, party }));
  }
  for (const cell of cells) {
    const [first = cell] = waiting;
    if (
      (["routeId", "stateId", "mode"] as const).some((key) => first[key] !== cell[key]) ||
      waiting.length === MAX_PARTY
    )
      yield close();
    waiting = [...waiting, cell];
  }
  if (waiting.length > 0) yield close();
}

export function* eachAlone(cells: Iterable<Cell>): Generator<Cell[]> {
  for (const cell of cells) yield [cell];
}
