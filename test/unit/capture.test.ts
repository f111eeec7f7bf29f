import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as tick } from "node:timers/promises";
import { capture } from "../../src/pipeline/capture/capture.js";

const cells = Array.from({ length: 500 }, (_, index) => ({ index }));

async function idle() {
  for (let turn = 0; turn < 50; turn++) await tick();
}

function captureWith(work) {
  const started: number[] = [];
  const run = async ({ index }) => {
    started.push(index);
    return { failures: [], ...(await work(index)) };
  };
  return { started, results: capture({ workers: 2, run, close: idle } as never)(cells as never) };
}

test("a stalled consumer stops new cells from starting", async () => {
  const { started, results } = captureWith(() => ({}));
  await results.next();
  await idle();
  assert.equal(started.length, 4);
});

test("one slow cell lets the others run ahead, but only so far", async () => {
  let finishFirst;
  const { started, results } = captureWith((index) =>
    index === 0 ? new Promise((resolve) => (finishFirst = resolve)) : {},
  );
  const drained = (async () => {
    for await (const captured of results) assert.ok(captured.cell);
  })();
  await idle();
  await idle();
  assert.equal(started.length, 32);
  finishFirst({});
  await drained;
  assert.equal(started.length, 500);
});
