import { mean, range, sum } from "@skills-coach/core";
import { aScoredRollout, aTask } from "@skills-coach/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { runGate, signFlipTest } from "./index.js";

test("the sign-flip test equals a count over every assignment of signs", async () => {
  await fc.assert(
    fc.property(fc.array(fc.integer({ min: -12, max: 12 }), { maxLength: 10 }), (steps) => {
      const totals = range(2 ** steps.length).map((signs) =>
        sum(steps.map((step, index) => (signs & (1 << index) ? -step : step))),
      );
      expect(signFlipTest(steps.map((step) => step / 12))).toBeCloseTo(
        mean(totals.map((total) => Number(total >= sum(steps)))),
        10,
      );
    }),
  );
});

const pool = range(30).map((index) => aTask({ id: `test/${index}` }));

async function gate(score, { tasks = pool, trials } = {}) {
  const done = new Map();
  const rollout = async (arm, task, trial) => {
    const key = `${arm} ${task.id} ${trial}`;
    if (!done.has(key)) done.set(key, aScoredRollout(task, score(arm, pool.indexOf(task))));
    return done.get(key);
  };
  const input = { baseline: "baseline", candidate: "candidate", settings: { tasks: 10, trials } };
  return {
    ...(await runGate(input, { rollout, drawTasks: async (total) => tasks.slice(0, total) })),
    rollouts: done.size,
  };
}

test("a clear difference is decided at the first look, in either direction", async () => {
  expect(await gate((arm) => Number(arm === "candidate"))).toMatchObject({
    verdict: "better",
    gain: 1,
    rollouts: 20,
  });
  expect(await gate((arm) => Number(arm === "baseline"))).toMatchObject({
    verdict: "worse",
    gain: -1,
    rollouts: 20,
  });
});

test("it draws more tasks while the answer is open, and gives up once the lessons are behind", async () => {
  expect(await gate((arm, index) => Number(arm === "candidate" && index % 2 === 0))).toMatchObject({
    verdict: "better",
    rollouts: 40,
  });
  expect(await gate((arm, index) => Number(arm === "baseline" && index < 3))).toMatchObject({
    verdict: "inconclusive",
    rollouts: 20,
  });
});

test("a fixed set gets more trials, and too small a set says how many tasks it takes", async () => {
  const sometimes = (arm, index) => Number(arm === "candidate" && index < 3);
  expect(await gate(sometimes, { tasks: pool.slice(0, 10) })).toMatchObject({
    verdict: "inconclusive",
    trials: 8,
  });
  const few = await gate(sometimes, { tasks: pool.slice(0, 3) });
  expect(few).toMatchObject({
    verdict: "inconclusive",
    rollouts: 6,
    reason: expect.stringContaining("About 5 sealed tasks"),
  });
  expect(await gate(sometimes, { trials: 3 })).toMatchObject({ rollouts: 60 });
});

test("an error is left out of both arms, and too many mean no verdict", async () => {
  const failing = (count) => (arm, index) =>
    arm === "baseline" && index < count ? null : Number(arm === "candidate");
  const some = await gate(failing(1));
  expect([some.verdict, some.tasks[0].scores, some.baseline.score]).toEqual(["better", null, 0]);
  expect((await gate(failing(3))).verdict).toBeNull();
});
