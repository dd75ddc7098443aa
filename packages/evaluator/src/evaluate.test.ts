import { mean, range, seededRandom } from "@skills-coach/core";
import { aRollout, aScoredRollout, aTask } from "@skills-coach/testkit";
import { expect, test } from "vitest";
import { measureTriggers, observe, runEvaluation } from "./index.js";
import { permutationTest } from "./statistics.js";

async function evaluated(size, score) {
  const tasks = range(size).map((index) => aTask({ id: `${index}` }));
  const done = new Map();
  async function run(arm, task, trial) {
    const key = `${arm} ${task.id} ${trial}`;
    if (!done.has(key)) done.set(key, aScoredRollout(task, score(arm, Number(task.id), trial)));
    return done.get(key);
  }
  const result = await runEvaluation({ tasks, subject: "The skill", confirmRegressions: true }, { run });
  const confirmed = result.regressions
    .filter((regression) => regression.confirmed)
    .map(({ comparison }) => comparison.task.id);
  return { ...result, confirmed, rollouts: done.size };
}

test("the permutation test gives Fisher's exact values", () => {
  expect(permutationTest([1, 1, 1, 1], [0, 0, 0, 0])).toBeCloseTo(1 / 70);
  expect(permutationTest([1, 1, 1, 0], [1, 0, 0, 0])).toBeCloseTo(17 / 70);
});

test("a clear answer, or no difference at all, takes one trial", async () => {
  expect(await evaluated(10, (arm) => Number(arm === "candidate"))).toMatchObject({
    verdict: "better",
    rollouts: 20,
  });
  expect(await evaluated(10, (arm) => Number(arm === "baseline"))).toMatchObject({
    verdict: "worse",
    rollouts: 20,
  });
  expect(await evaluated(10, () => 1)).toMatchObject({ verdict: "inconclusive", rollouts: 20 });
});

test("three cases give no verdict, and the reason says how many it takes", async () => {
  const result = await evaluated(3, (arm) => Number(arm === "candidate"));
  expect(result).toMatchObject({
    verdict: "inconclusive",
    rollouts: 6,
    reason: expect.stringContaining("About 6 cases"),
  });
});

test("a case that got worse is confirmed on fresh trials, even beside a gain, and a fluke is not", async () => {
  const broken = await evaluated(20, (arm, task) => Number((arm === "candidate") !== (task === 0)));
  expect(broken).toMatchObject({ verdict: "better", confirmed: ["0"] });
  const fluke = await evaluated(3, (arm, task, trial) => Number(arm === "baseline" || task + trial > 0));
  expect(fluke).toMatchObject({ confirmed: [], regressions: [{ confirmed: false }], rollouts: 10 });
});

test("flaky cases and checks that pass in both arms are named", async () => {
  const result = await evaluated(8, (arm, task, trial) =>
    Number(task === 0 || (arm === "candidate" && task < 4 && trial !== task)),
  );
  expect(observe(result)).toMatchObject({ flaky: ["1", "2", "3"], idleChecks: [{ taskId: "0" }] });
});

test.each([10, 200])(
  "in simulation, two equal arms on %i cases are rarely better and rarely fail",
  async (size) => {
    const random = seededRandom(size);
    const outcomes = [];
    for (const _ of range(size === 10 ? 1000 : 200)) {
      const chances = range(size).map(() => 0.2 + 0.6 * random());
      outcomes.push(await evaluated(size, (_arm, task) => Number(random() < chances[task])));
    }
    expect(mean(outcomes.map(({ verdict }) => Number(verdict === "better")))).toBeLessThanOrEqual(0.05);
    expect(
      mean(outcomes.map(({ verdict, confirmed }) => Number(verdict === "worse" || confirmed.length > 0))),
    ).toBeLessThanOrEqual(0.05);
  },
);

test("a missed trigger is tried again, and a timeout is no miss", async () => {
  const cases = ["hit", "miss", "fluke", "quiet", "false alarm"].map((id, index) => ({
    id,
    prompt: id,
    shouldTrigger: index < 3,
  }));
  const loads = {
    hit: [true],
    miss: [false, false],
    fluke: [false, true, true],
    quiet: [false],
    "false alarm": [true, true],
  };
  const run = async ({ id }, trial) =>
    aRollout({ skillLoaded: loads[id][trial], othersLoaded: id === "miss" ? ["rival"] : [] });
  const scores = await measureTriggers({ cases }, { run });
  expect(scores).toMatchObject({ precision: 2 / 3, recall: 2 / 3, accuracy: 0.6 });
  expect(scores.cases[1]).toMatchObject({ rate: 0, takenBy: ["rival"] });
  const stalled = async () => aRollout({ status: "timeout", skillLoaded: false });
  await expect(measureTriggers({ cases }, { run: stalled })).rejects.toThrow("measured nothing");
});
