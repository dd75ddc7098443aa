import { range } from "@skills-coach/core";
import { connectModel } from "@skills-coach/models";
import { readSkill } from "@skills-coach/skill-files";
import { aScoredRollout, aTask, scriptedServer, skillFolder } from "@skills-coach/testkit";
import { expect, test } from "vitest";
import { optimize } from "./index.js";

const tasks = range(8).map((index) =>
  aTask({ id: `${index}`, prompt: `Job ${index}`, checks: [{ type: "contains", value: `sum 10${index}` }] }),
);
const lesson = (text, more) => ({
  diagnosis: "A rule is missing.",
  lesson: text,
  replaces: null,
  operation: "add",
  ids: [],
  ...more,
});

/** `passes` stands for the agent: whether a task passes, given the skill's text. */
async function search(passes, lessons, settings) {
  const server = await scriptedServer(() => ({ json: lessons.length > 1 ? lessons.shift() : lessons[0] }));
  let rollouts = 0;
  const result = await optimize(
    {
      skill: readSkill(skillFolder("Be vague.\n\nStay calm.")),
      tasks,
      settings: {
        ...{
          method: "training_free_grpo",
          groupSize: 5,
          epochs: 3,
          maxLessons: 10,
          temperature: 0.7,
          focusAreas: [],
        },
        vanilla: { variants: 4, minIterations: 3, maxIterations: 10, patience: 2 },
        ...settings,
      },
    },
    {
      model: await connectModel("local/m", { env: server.env }),
      async rollout({ body }, task, trial) {
        rollouts++;
        return aScoredRollout(task, Number(passes(body, Number(task.id), trial)));
      },
    },
  );
  return {
    ...result,
    rollouts,
    requests: server.requests,
    reasons: result.steps.map(({ reason }) => reason).join("\n"),
  };
}

test("a task that passes gets one rollout, and a failure that does not recur teaches nothing", async () => {
  expect(await search(() => true, [])).toMatchObject({ rollouts: 8, lessons: [], requests: [] });
  const flaky = await search((_, task, trial) => task > 0 || trial > 0, []);
  expect(flaky).toMatchObject({ rollouts: 11, requests: [], reasons: expect.stringContaining("noise") });
});

test.each(["training_free_grpo", "vanilla_grpo"])(
  "%s learns where all rollouts fail, and replaces in place",
  async (method) => {
    const result = await search(
      (body) => body.includes("exact"),
      [lesson("Be exact.", { replaces: "Be vague." })],
      { method },
    );
    expect(result.skill.body).toBe("Be exact.\n\nStay calm.");
    expect(result.curve.map(({ score }) => score)).toEqual([0, 1]);
  },
);

test("a useless lesson is turned down and remembered", async () => {
  const result = await search((_, task) => task > 0, [lesson("Try harder.")]);
  expect(result).toMatchObject({ lessons: [], reasons: "The failure stayed.\nIt was turned down before." });
  expect(result.requests[1].user).toContain("Try harder. (The failure stayed.)");
});

test("a lesson that helps one task and harms others is dropped, at once or in the last pass", async () => {
  const everywhere = await search(
    (body, task) => (task === 0) === body.includes("shout"),
    [lesson("Always shout.")],
  );
  expect(everywhere).toMatchObject({ lessons: [], reasons: expect.stringContaining("It broke") });
  for (const harmed of [1, 3, 5]) {
    const passes = (body, task) =>
      body.includes("shout") ? task !== harmed && task !== harmed + 1 : task > 0;
    expect((await search(passes, [lesson("Always shout.")])).lessons).toEqual([]);
  }
});

test("lessons are modified and merged, within the library's size", async () => {
  const rules = ["alpha", "beta", "gamma"];
  const passes = (body, task) => task > 2 || body.includes(rules[task]);
  const result = await search(
    passes,
    [
      lesson("Use alpha."),
      lesson("Use beta."),
      lesson("Use gamma."),
      lesson("Use alpha, beta and gamma.", { operation: "merge", ids: ["L1", "L2"] }),
    ],
    { maxLessons: 2 },
  );
  expect(result.reasons).toContain("The library is full");
  expect(result.lessons).toMatchObject([{ text: "Use alpha, beta and gamma.", taskIds: ["0", "1", "2"] }]);
  const modified = await search(
    (body, task) => task === 2 || passes(body, task),
    [lesson("Use alpha."), lesson("Use alpha or beta.", { operation: "modify", ids: ["L1"] })],
  );
  expect(modified.skill.body).toMatch(/## Rules to follow\n\n- Use alpha or beta\.$/);
});

test("a lesson that a later one makes needless is deleted", async () => {
  const passes = (body, task) =>
    task > 1 || body.includes("broad") || (task === 0 && body.includes("narrow"));
  const result = await search(passes, [lesson("Be narrow."), lesson("Be broad.")]);
  expect(result.lessons.map(({ text }) => text)).toEqual(["Be broad."]);
});

test("a lesson that quotes a task's answer costs no rollout", async () => {
  const result = await search(
    (body, task) => task > 0 || body.includes("100"),
    [lesson("Answer with sum 100.")],
  );
  expect(result).toMatchObject({
    lessons: [],
    rollouts: 9,
    reasons: expect.stringContaining("quotes one task"),
  });
});
