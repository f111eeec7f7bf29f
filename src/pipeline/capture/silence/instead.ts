// Pure: a cell's mocks for an experiment.
import type { CellMock } from "../../../config/schema/mocks.js";

/** `replaced` get another answer. None of the mocks has to be used. */
export function answeredInstead(mocks: CellMock[], replaced: CellMock[], answer: Partial<CellMock>): CellMock[] {
  return mocks.map((mock): CellMock => {
    const { url, method, operation } = mock;
    return replaced.includes(mock)
      ? { url, method, operation, ...answer, proof: "none", isDerived: true }
      : { ...mock, proof: "none" };
  });
}
