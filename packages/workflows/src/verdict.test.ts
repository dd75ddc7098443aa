import { range } from "@skills-coach/core";
import { findRun, planApplication, planWithUnproven, readMemory } from "@skills-coach/run-manager";
import { readSkill } from "@skills-coach/skill-files";
import { sandboxTest, scriptedServer, skillFolder, tempFolder } from "@skills-coach/testkit";
import { describe, expect, test } from "vitest";
import { coach, loadConfig, planCoaching } from "./index.js";

const evalsOf = (size) => ({
  "evals/evals.json": JSON.stringify(
    range(size).map((id) => ({
      id,
      prompt: `job${id} item${id}`,
      checks: [{ type: "contains", value: "over" }],
    })),
  ),
});

/** `replies` answers structured requests by their first field, and `agent` the rest. */
async function project(path, replies, agent, settings = {}) {
  const server = await scriptedServer((request) => {
    const [field] = request.outputFields;
    if (!field) return agent(request);
    return { json: field === "change" ? replies.change : { [field]: replies[field] ?? [] } };
  });
  const runs = tempFolder();
  const events = [];
  function options(more) {
    const overrides = {
      model: "local/m",
      agent: "chat",
      "output.runs_directory": runs,
      ...settings,
      ...more,
    };
    return {
      path,
      config: loadConfig({ overrides }),
      env: server.env,
      onEvent: (event) => events.push(event),
    };
  }
  return {
    runs,
    run: (more) => coach(options(more)),
    plan: (more) => planCoaching(options(more)),
    latest: () => findRun(runs, "latest"),
    notes: () => events.map(({ message }) => message).join("\n"),
  };
}

const repair = (passage, replacement) => ({
  change: { change: "Mend it.", edits: [{ file: "SKILL.md", passage, replacement }] },
});
const obeys = ({ system }) => ({ text: system.includes("End with over") ? "over" : "no" });
const noSearch = { "training_free_grpo.markdown_optimization.enabled": false };

describe("a model's repair of prose", () => {
  const rule = "End with over, as [the guide](gone.md) says.";
  const skill = (body = rule, files = {}) => skillFolder(`Be brief. ${body}`, { ...evalsOf(30), ...files });

  test("that deletes the only rule meets the original, and is worse", async () => {
    const result = await (await project(skill(), repair(rule, ""), obeys)).run();
    expect(result).toMatchObject({
      verdict: "worse",
      baseline: { score: 1 },
      candidate: { score: 0 },
      optimizedDir: null,
      repairs: [{ proven: false, needsTasks: true }],
    });
  });

  test("is left out of a copy that other repairs make better", async () => {
    const path = skill(`${rule} See [more](more.md).`, { "More.md": "" });
    const result = await (await project(path, repair(rule, ""), obeys)).run();
    expect(result).toMatchObject({ verdict: "better", changes: [{ id: "R1" }], unproven: [] });
    expect(readSkill(result.optimizedDir).body).toContain(`${rule} See [more](More.md).`);
  });

  test("that changes no score is offered as unproven", async () => {
    const { run, latest } = await project(skill(), repair(rule, "End with over."), obeys);
    expect(await run()).toMatchObject({
      verdict: "inconclusive",
      keep: "unproven changes",
      unproven: ["repairs"],
    });
    expect(planApplication(latest())).toMatchObject({
      proven: false,
      diff: expect.stringContaining("gone.md"),
    });
  });

  test("can be taken on request beside proven repairs", async () => {
    const path = skill(`${rule} See [more](more.md).`, { "More.md": "" });
    const { run, latest } = await project(path, repair(rule, "End with over."), obeys);
    expect(await run()).toMatchObject({
      verdict: "better",
      diff: expect.not.stringContaining("with over. See"),
    });
    const application = planWithUnproven(latest());
    application.apply();
    expect([application.proven, readSkill(path).body.trim()]).toEqual([
      false,
      "Be brief. End with over. See [more](More.md).",
    ]);
  });

  test("that helps the agent is proven on the sealed tasks", async () => {
    const broken = "Follow [the guide](gone.md).";
    const result = await (await project(skill(broken), repair(broken, "End with over."), obeys)).run();
    expect(result).toMatchObject({
      verdict: "better",
      basis: "sealed tasks",
      keep: "repairs",
      repairs: [{ proven: true }],
      changes: [{ id: "R1", evidence: expect.stringContaining("100 points ahead") }],
    });
  });

  sandboxTest.each([
    ["the command alone", "End with over.", { verdict: "better", basis: "exact checks", rollouts: 0 }],
    ["the command and a sentence", "", { verdict: "worse", basis: "sealed tasks" }],
  ])("is proven by a run only if it keeps to the command: %s", async (_, sentence, expected) => {
    const text = (unit, last) => `\`\`\`sh\nnode unit.js ${unit}\n\`\`\`\n\n${last}`;
    const files = { "unit.js": 'if (process.argv[2] !== "km") throw new TypeError("bad unit");\n' };
    const broken = text("miles", "End with over.");
    const { run } = await project(
      skill(`\n\n${broken}`, files),
      repair(broken, text("km", sentence)),
      obeys,
      {
        ...noSearch,
        "task_generation.probe_boundaries": false,
      },
    );
    expect(await run()).toMatchObject(expected);
  });
});

describe("a second run on the same skill", () => {
  const rule = "End with over, as [the guide](gone.md) says.";
  const start = () =>
    project(skillFolder(rule, evalsOf(60)), repair(rule, "End with over."), obeys, noSearch);

  test("is held to a stricter level, and --fresh says that it is not", async () => {
    const { run, plan, notes } = await start();
    await run();
    expect(notes()).toContain('at most a 5% chance of a false "better"');
    expect((await plan()).learning.gate.level).toBe(0.025);
    await run();
    expect(notes()).toContain("at most a 2.5% chance");
    expect((await run({ "optimization.memory": false })).notices.join()).toContain("for this run alone");
  });

  test("may still use the sealed tasks that the first did not run", async () => {
    const path = skillFolder(rule, evalsOf(60));
    const { run, runs } = await project(path, repair(rule, "Be brief."), obeys, noSearch);
    const { gate, skill } = await run();
    expect([gate.tasks.length, readMemory(runs, skill.dir).spent.length]).toEqual([10, 10]);
  });
});

test("the gate fits its plan to the cap, and the plan says what it can detect", async () => {
  const rule = "End with over, as [the guide](gone.md) says.";
  const { run, plan, notes } = await project(
    skillFolder(rule, evalsOf(60)),
    repair(rule, "End with over."),
    obeys,
    noSearch,
  );
  const cap = { "budget.max_rollouts": 40 };
  const [capped, whole] = [(await plan(cap)).learning, (await plan()).learning];
  expect(capped.searchRollouts + capped.gate.mostRollouts).toBeLessThanOrEqual(40);
  expect(capped.gate.detectableGain).toBeGreaterThan(2 * whole.gate.detectableGain);
  expect(await run(cap)).toMatchObject({ verdict: "inconclusive", rollouts: 40, unfinished: false });
  expect(notes()).toMatch(
    /20 sealed tasks × 1 trial \(40 rollouts\)\. It can detect a gain of about \d+ points/,
  );
});

test("when nothing fails, the summary says what the skill holds on", async () => {
  const { run } = await project(skillFolder("End with over.", evalsOf(20)), {}, obeys);
  expect(await run()).toMatchObject({
    verdict: "unchanged",
    summary: expect.stringContaining(
      "The skill holds: the chat agent on local/m passed all 10 training tasks (10 of yours).",
    ),
  });
});

describe("a new description that mends every missed request", () => {
  async function tuned(size) {
    const prompts = (word) => range(size).map((id) => `${word}${id} x${id}`);
    const triggers = JSON.stringify({
      should_trigger: prompts("tide"),
      should_not_trigger: prompts("other"),
    });
    const agent = ({ system, user }) =>
      user.startsWith("tide") && system.includes("tides")
        ? { tool: { name: "load_skill", input: { name: "demo" } } }
        : { text: "ok" };
    const path = skillFolder("Hi", { "evals/triggers.json": triggers });
    const { run, latest } = await project(path, { description: "Use it for: tides." }, agent, {
      ...noSearch,
      agent: "builtin",
    });
    return { result: await run(), application: planApplication(latest()) };
  }

  sandboxTest("is proven on as many cases as init asks for", async () => {
    const { result, application } = await tuned(20);
    expect([result.verdict, application.proven]).toEqual(["better", true]);
  });

  sandboxTest("is shown and offered as unproven on sixteen", async () => {
    const { result, application } = await tuned(8);
    expect(result).toMatchObject({
      verdict: "inconclusive",
      summary: expect.stringContaining("The new description is 50 points ahead"),
      changes: [{ id: "D1" }],
    });
    expect(application).toMatchObject({ proven: false, diff: expect.stringContaining("tides") });
  });
});
