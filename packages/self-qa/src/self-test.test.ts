import { blankRollout } from "@skills-coach/core";
import { expect, test } from "vitest";
import { builtInCatalog, selfTest } from "./index.js";

/** Gives the answers with and without the skill these scores, in order. */
async function trial(withSkill, without, rounds = 2) {
  const kept = [];
  const scores = { with: [...withSkill], without: [...without] };
  const findings = await selfTest(
    { tasks: builtInCatalog.slice(0, 1), threshold: 70, rounds, required: [] },
    {
      answer: async ({ id }, staged) => ({
        ...blankRollout(id, 0),
        answer: staged ? "with" : "without",
        skillLoaded: true,
      }),
      judge: async (_, work) => ({ score: scores[work].shift(), feedback: "", suggestion: "digger" }),
      installer: {
        has: () => false,
        stage: async (id) => ({ id, skill: {} }),
        keep: ({ id }) => void kept.push(id),
      },
      mask: (text) => text,
    },
  );
  expect(scores).toEqual({ with: [], without: [] });
  expect(findings.installed).toEqual(kept);
  return findings;
}

test.each([
  ["a clear lead is taken at once", [75], [50, 40], true, 75],
  ["a narrow lead that holds three times is taken", [72, 74, 71], [65, 60, 62, 66], true, 71],
  ["a narrow lead that does not hold is luck", [72, 61], [65, 60, 62], false, 62],
  ["a plain answer that catches up ends the trial", [72], [65, 60, 73], false, 73],
  ["beating an unlucky retry is not enough", [60], [65, 20], false, 20],
  ["a skill that helps is kept even if the task still fails", [60], [20, 25], true, 60],
])("%s", async (_, withSkill, without, isKept, score) => {
  expect(await trial(withSkill, without)).toMatchObject({
    skills: [{ kept: isKept }],
    tasks: [{ score, rounds: 2 }],
  });
});

test("a suggestion in the last round is not installed untried", async () => {
  expect((await trial([], [30], 1)).skills).toMatchObject([
    { kept: false, reason: "no round was left to try it" },
  ]);
});
