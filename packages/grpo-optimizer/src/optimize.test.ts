import { range } from "@skills-coach/core";
import { connectModel } from "@skills-coach/models";
import { readSkill, textOf } from "@skills-coach/skill-files";
import { aScoredRollout, aTask, scriptedServer, skillFolder } from "@skills-coach/testkit";
import { expect, test } from "vitest";
import { optimize } from "./index.js";

const tasks = range(8).map((index) =>
  aTask({ id: `${index}`, prompt: `Job ${index}`, checks: [{ type: "contains", value: `sum 10${index}` }] }),
);
const lesson = (text, more) => ({
  failures: [1],
  cause: "Rule is missing.",
  lesson: text,
  replaces: null,
  supersedes: [],
  ...more,
});

/** `passes` stands for the agent: whether a task passes, given the skill's text. Each of `rounds` is one reflection's lessons. */
async function search(passes, rounds, { earlier, ...settings } = {}) {
  const next = () => (rounds.length > 1 ? rounds.shift() : rounds[0]);
  const server = await scriptedServer(({ outputFields }) => ({ json: { [outputFields[0]]: next() } }));
  let rollouts = 0;
  const result = await optimize(
    {
      skill: readSkill(
        skillFolder("Be vague.\n\nStay calm at all times.\n\nThis paragraph only cheers the reader on."),
      ),
      tasks,
      earlier,
      settings: {
        ...{ method: "training_free_grpo", groupSize: 5, epochs: 3, maxLessons: 10, temperature: 0.7 },
        ...{ markdown: { focusAreas: [] }, code: null },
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
  const texts = result.lessons.map(({ text }) => text);
  return {
    ...result,
    texts,
    rollouts,
    requests: server.requests,
    reasons: result.steps.map(({ reason }) => reason).join("\n"),
  };
}

test("a task that passes gets one rollout, and a failure that does not recur teaches nothing", async () => {
  expect(await search(() => true, [])).toMatchObject({ rollouts: 8, lessons: [], requests: [] });
  const flaky = await search((_, task, trial) => task > 0 || trial > 0, [[lesson("Try harder.")]]);
  expect(flaky).toMatchObject({ lessons: [], reasons: expect.stringContaining("noise") });
  expect(flaky.rollouts).toBeLessThanOrEqual(11);
});

test.each(["training_free_grpo", "vanilla_grpo"])(
  "%s learns where all rollouts fail, and replaces in place",
  async (method) => {
    const result = await search(
      (body) => body.includes("exact"),
      [[lesson("Be exact.", { replaces: "Be vague." })]],
      { method },
    );
    expect(result.skill.body).toMatch(/^Be exact\.\n\nStay calm/);
    expect(result.curve.map(({ score }) => score)).toEqual([0, 1]);
  },
);

test("vanilla runs at least three iterations of four variants, and stops after two with no gain", async () => {
  const result = await search(
    (_, task) => task > 0,
    range(40).map((index) => [lesson(`Try way w${index}.`)]),
    { method: "vanilla_grpo" },
  );
  expect([result.requests.length, result.stopReason]).toEqual([12, "3 iterations brought no gain."]);
});

test("lessons of one round are judged apart, and a useless one is turned down and remembered", async () => {
  const passes = (body, task) => task > 3 || (task < 2 && body.includes("alpha"));
  const result = await search(passes, [
    [lesson("Use alpha.", { failures: [1, 2] }), lesson("Try harder.", { failures: [3, 4] })],
    [lesson("Try harder.")],
  ]);
  expect(result.texts).toEqual(["Use alpha."]);
  expect(result.reasons).toMatch(/The failure stayed\.[\s\S]*turned down before/);
  expect(result.requests[1].user).toContain("Try harder. (The failure stayed.)");
});

test.each([1, 3, 5])("a lesson that helps one task and harms two others is dropped", async (harmed) => {
  const passes = (body, task) => (body.includes("shout") ? task !== harmed && task !== harmed + 1 : task > 0);
  expect(await search(passes, [[lesson("Always shout.")]])).toMatchObject({
    lessons: [],
    reasons: expect.stringContaining("It does harm"),
  });
});

test("lessons are modified and merged, within the library's size", async () => {
  const passes = (body, task) => task > 2 || body.includes(["alpha", "beta", "gamma"][task]);
  const rounds = [
    [lesson("Use alpha."), lesson("Use beta.", { failures: [2] }), lesson("Use gamma.", { failures: [3] })],
    [lesson("Use alpha, beta and gamma.", { supersedes: ["L1", "L2"] })],
  ];
  const merged = await search(passes, rounds, { maxLessons: 2 });
  expect(merged).toMatchObject({
    lessons: [{ taskIds: ["0", "1", "2"] }],
    reasons: expect.stringContaining("no room"),
  });
  const modified = await search(
    (body, task) => task === 2 || passes(body, task),
    [[lesson("Use alpha.")], [lesson("Use alpha or beta.", { supersedes: ["L1"] })]],
  );
  expect(modified.skill.body).toMatch(/## Rules to follow\n\n- Use alpha or beta\.$/);
});

test("a lesson that a later one makes needless is deleted", async () => {
  const passes = (body, task) =>
    task > 1 || body.includes("broad") || (task === 0 && body.includes("narrow"));
  expect((await search(passes, [[lesson("Be narrow.")], [lesson("Be broad.")]])).texts).toEqual([
    "Be broad.",
  ]);
});

test("a lesson that quotes a task's answer costs no rollout", async () => {
  const result = await search(
    (body, task) => task > 0 || body.includes("100"),
    [[lesson("When asked, answer with sum 100.")]],
  );
  expect(result).toMatchObject({
    lessons: [],
    rollouts: 8,
    reasons: expect.stringContaining("quotes one task"),
  });
});

test("long material goes to references/", async () => {
  const long = `Follow the table. ${"Each row has a rule of its own. ".repeat(30)}`;
  const { skill } = await search((body) => body.includes("table"), [[lesson(long)]]);
  expect(skill.body).toMatch(
    /- Follow the table\. Read `references\/rule-is-missing\.md` for the details\.$/,
  );
  expect(textOf(skill.files, "references/rule-is-missing.md")).toContain("Each row");
});

test("a search starts from earlier lessons and rejections", async () => {
  const passes = (body, task) => task > 0 && body.includes("alpha");
  const first = await search(passes, [[lesson("Use alpha.", { failures: [2, 3] })], []]);
  const earlier = {
    lessons: first.lessons,
    rejected: [{ domain: "markdown", text: "Try harder.", reason: "Useless." }],
  };
  const second = await search(passes, [[lesson("Try harder.")]], { earlier });
  expect(second).toMatchObject({
    texts: ["Use alpha."],
    reasons: expect.stringContaining("turned down before"),
  });
});

test("shortening keeps the cuts that no task misses", async () => {
  const cut = (passage) => ({ passage, replacement: "", move: false });
  const cuts = [
    cut("Be vague."),
    cut("Stay calm at all times."),
    cut("This paragraph only cheers the reader on."),
    cut("Not in the text."),
  ];
  const result = await search((body, task) => task > 0 || body.includes("calm"), [cuts], {
    method: "shorter",
  });
  expect(result.skill.body).toBe("Stay calm at all times.");
});
