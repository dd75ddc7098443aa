import { mean, range, seededRandom, sum } from "@skills-coach/core";
import { aScoredRollout, aTask } from "@skills-coach/testkit";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decide, levelAfter, planGate, runGate } from "./index.js";
import { sequentialTest } from "./sequential-test.js";

const tasksOf = (size, authored = 0) =>
  range(size).map((index) =>
    aTask({ id: `test/${index}`, title: `Job ${index}`, origin: index < authored ? "author" : "generated" }),
  );

/** `score` is told whether the arm is the candidate, and the task's place. */
async function gate(tasks, score, settings = {}, answer = () => "") {
  const done = new Map();
  async function rollout(arm, task, trial) {
    const key = `${arm} ${task.id} ${trial}`;
    const edited = arm === "candidate";
    if (!done.has(key)) {
      const scored = aScoredRollout(task, Number(score(edited, tasks.indexOf(task), trial)));
      done.set(key, { ...scored, answer: answer(edited) });
    }
    return done.get(key);
  }
  const input = { baseline: "baseline", candidate: "candidate", settings: { tasks: 10, ...settings } };
  const result = await runGate(input, { rollout, drawTasks: async (total) => tasks.slice(0, total) });
  return { ...result, rollouts: done.size };
}

const decided = (gate) =>
  decide({
    repairs: [],
    exact: [],
    optimization: { lessons: [{}], curve: [], method: "training_free_grpo" },
    description: null,
    sizes: [0, 0],
    gate,
    stopped: null,
  });

test("over all assignments of signs, the sequential test passes no more than its level", async () => {
  const looks = fc.array(fc.array(fc.integer({ min: -4, max: 4 }), { minLength: 4, maxLength: 7 }), {
    minLength: 1,
    maxLength: 4,
  });
  await fc.assert(
    fc.property(looks, (evidence) => {
      const passes = range(2 ** 7).map((signs) => {
        const shows = sequentialTest();
        return evidence.some((sizes, look) => {
          const differences = range(7).map(
            (task) => ((sizes[task] ?? 0) / 4) * (signs & (1 << task) ? -1 : 1),
          );
          return shows(differences, (0.1 * (look + 1)) / evidence.length);
        });
      });
      expect(mean(passes.map(Number))).toBeLessThanOrEqual(0.1);
    }),
    { seed: 1, numRuns: 25 },
  );
});

test("six tasks out of six suffice, in either direction, and on a second run too", async () => {
  expect((await gate(tasksOf(6), (edited) => edited)).verdict).toBe("better");
  expect((await gate(tasksOf(6), (edited) => !edited)).verdict).toBe("worse");
  expect((await gate(tasksOf(6), (edited) => edited, { level: levelAfter(1) })).verdict).toBe("better");
  expect((await gate(tasksOf(6), (edited) => edited, { level: levelAfter(2) })).verdict).toBe("inconclusive");
});

test("the levels of any number of runs add up to at most 10%", () => {
  expect(sum(range(10_000).map(levelAfter))).toBeLessThanOrEqual(0.1);
});

test("it spends no more than it planned, and plans no more than it is given", async () => {
  const random = seededRandom(3);
  const sizes = fc.record({
    size: fc.integer({ min: 1, max: 80 }),
    rollouts: fc.integer({ min: 2, max: 200 }),
  });
  await fc.assert(
    fc.property(sizes, fc.nat(12), async ({ size, rollouts }, authored) => {
      const plan = planGate({ tasks: 10, mostTasks: size, rollouts });
      expect(plan.mostRollouts).toBeLessThanOrEqual(rollouts);
      const score = (edited) => random() < (edited ? 0.65 : 0.45);
      expect((await gate(tasksOf(size), score, { rollouts })).rollouts).toBeLessThanOrEqual(
        plan.mostRollouts,
      );
      expect((await gate(tasksOf(size, authored), score, { rollouts })).rollouts).toBeLessThanOrEqual(
        rollouts,
      );
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("fresh tasks come before more trials, and tasks that never gain are given up", async () => {
  expect(await gate(tasksOf(200), (edited, index) => edited && index % 8 === 0)).toMatchObject({
    verdict: "better",
    trials: 1,
  });
  expect(await gate(tasksOf(200), () => true)).toMatchObject({ verdict: "inconclusive", rollouts: 60 });
});

describe("in simulation", () => {
  async function shareBetter(size, gain, runs) {
    const random = seededRandom(size);
    const tasks = tasksOf(size);
    let better = 0;
    for (const _ of range(runs)) {
      const chances = tasks.map(() => 0.5 - gain / 2 + 0.5 * (random() - 0.5));
      const score = (edited, index) => random() < chances[index] + (edited ? gain : 0);
      better += Number((await gate(tasks, score, { mostTasks: size })).verdict === "better");
    }
    return better / runs;
  }

  test.each([6, 10, 30, 200])("the gain that the plan names for %i tasks is mostly found", async (size) => {
    const found = await shareBetter(size, planGate({ tasks: 10, mostTasks: size }).detectableGain, 150);
    expect(found).toBeGreaterThan(0.72);
    expect(found).toBeLessThan(0.92);
  });

  test("35 points on ten tasks is nearly always better, and no gain rarely is", async () => {
    expect(await shareBetter(10, 0.35, 150)).toBeGreaterThan(0.95);
    expect(await shareBetter(30, 0, 400)).toBeLessThan(0.07);
  });
});

describe("the author's cases", () => {
  test("prove a fix by themselves, though generated tasks follow the wrong sentence", async () => {
    const result = await gate(tasksOf(200, 6), (edited, index) => edited === index < 6);
    expect(result).toMatchObject({ verdict: "better", rollouts: 12 });
  });

  test("keep a fix as unproven when they are too few, and are not outvoted into worse", async () => {
    const result = await gate(tasksOf(30, 2), (edited, index) => edited === index < 2, { tasks: 30 });
    expect(result.reason).toContain("100 points ahead on your 2 sealed cases, but 100 points behind on 28");
    expect(decided(result)).toMatchObject({ verdict: "inconclusive", keep: "unproven lessons" });
  });

  test("overrule a gain on generated tasks, but not through one unlucky rollout", async () => {
    const broken = await gate(tasksOf(200, 1), (edited, index) => edited !== index < 1);
    expect(decided(broken)).toMatchObject({ verdict: "inconclusive", keep: null });
    const unlucky = await gate(tasksOf(200, 1), (edited, index, trial) => edited !== (index + trial === 0));
    expect(unlucky.verdict).toBe("better");
  });
});

describe("the summary", () => {
  test("says that answers grew, only when they did so markedly", async () => {
    const summaryWith = async (length) =>
      decided(
        await gate(
          tasksOf(10),
          (edited) => edited,
          {},
          (edited) => "x".repeat(edited ? length : 10),
        ),
      ).summary;
    expect(await summaryWith(3000)).toContain("Answers grew from 10 to 3,000 characters");
    expect(await summaryWith(40)).not.toContain("grew");
  });

  test("names the tasks that got worse, and says that the gain runs high", async () => {
    const { verdict, summary } = decided(
      await gate(tasksOf(40), (edited, index) => edited !== (index === 3)),
    );
    expect(verdict).toBe("better");
    expect(summary).toContain("1 task scored lower, which can be chance: test/3 (Job 3).");
    expect(summary).toMatch(/tends to run high; the true one may be as low as \d+ points/);
  });
});
