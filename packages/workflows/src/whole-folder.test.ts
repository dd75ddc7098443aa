import { readFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "@skills-coach/core";
import { findRun } from "@skills-coach/run-manager";
import { readSkill } from "@skills-coach/skill-files";
import { readTasks } from "@skills-coach/task-sampler";
import {
  anIdea,
  sandboxTest,
  scriptedServer,
  skillFolder,
  skillText,
  tempFolder,
} from "@skills-coach/testkit";
import { describe, expect, test } from "vitest";
import { coach, loadConfig, planChanges } from "./index.js";

const evalsOf = (size, checks) =>
  JSON.stringify(range(size).map((id) => ({ id, prompt: `job${id} item${id}`, checks })));
const contains = (...values) => values.map((value) => ({ type: "contains", value }));
const lesson = (text, failures) => anIdea(text, { failures });

/** `replies` answers structured requests by their first field, and `agent` the rest. */
async function coachWith(path, replies, agent, settings) {
  const server = await scriptedServer((request) => {
    const [field] = request.outputFields;
    const reply = replies[field]?.(request);
    return field ? { json: field === "change" ? reply : { [field]: reply ?? [] } } : agent(request);
  });
  const runs = tempFolder();
  async function run(more) {
    const config = loadConfig({
      overrides: { model: "local/m", "output.runs_directory": runs, ...settings, ...more },
    });
    return coach({ path, config, env: server.env });
  }
  return { ...(await run()), run, runs, requests: server.requests };
}

describe("a script edit", () => {
  const files = {
    "unit.js":
      'const { parseArgs } = require("node:util");\nparseArgs({ options: { loud: { type: "boolean" } } });\nconsole.log("miles");\n',
    "unit.test.js":
      'require("node:assert").match(`${require("node:child_process").execSync("node unit.js")}`, /^m/);',
    "evals/evals.json": evalsOf(10, contains("metres")),
  };
  const agent = ({ toolResults }) =>
    [
      { tool: { name: "load_skill", input: { name: "demo" } } },
      { tool: { name: "bash", input: { command: "node $SKILL_DIR/unit.js" } } },
    ][toolResults.length] ?? { text: toolResults[1] };
  const settings = {
    "task_generation.num_training_tasks": 3,
    "task_generation.num_test_tasks": 7,
    "evaluation.trials": 1,
    "grpo.code_mutations": [],
  };
  const patched = (patch) => {
    const patches = () => [
      {
        failures: [1, 2],
        cause: "Wrong unit.",
        summary: "Use the metric unit.",
        file: "unit.js",
        passage: "miles",
        replacement: "metres",
        known: null,
        ...patch,
      },
    ];
    return coachWith(skillFolder("```sh\nnode unit.js --loud\n```", files), { patches }, agent, settings);
  };

  sandboxTest("is learned in the code domain, and passes the gate", async () => {
    const result = await patched({});
    expect(result).toMatchObject({ verdict: "better", optimization: { lessons: [{ domain: "code" }] } });
    expect(result.diff).toContain('+console.log("metres")');
  });

  sandboxTest.each([
    ["no longer parses", { replacement: '"(' }],
    ["new defect", { passage: "loud:", replacement: "other:" }],
    ["own tests", { replacement: "in metres" }],
    ["not among the files", { file: "unit.test.js", passage: "/^m/" }],
    ["not among the files", { file: "evals/evals.json" }],
    ["not among the files", { file: "../unit.js" }],
  ])("is refused: %s, %j", async (reason, patch) => {
    const result = await patched(patch);
    expect(result.optimizedDir).toBeNull();
    expect(result.optimization.steps[0]).toMatchObject({
      kept: false,
      reason: expect.stringContaining(reason),
    });
  });
});

test.each([
  [true, "The output is the same", "sleep 1.1", ""],
  [false, "output of bash slow.sh changed", "sleep 1.1; echo 42", "echo 41"],
])("an edit for speed is proven: %s, %s", async (proven, evidence, passage, replacement) => {
  const change = () => ({
    change: "Faster.",
    edits: [{ file: "slow.sh", passage, replacement: replacement || ":" }],
  });
  const skill = skillFolder("```sh\nbash slow.sh\n```", { "slow.sh": "sleep 1.1; echo 42\n" });
  const { repairs } = await coachWith(skill, { change }, null, {
    agent: "chat",
    "training_free_grpo.markdown_optimization.enabled": false,
  });
  expect(repairs).toMatchObject([{ proven, evidence: expect.stringContaining(evidence) }]);
});

sandboxTest("the description is tuned on some trigger cases and judged on the others", async () => {
  const prompts = (word) => range(14).map((id) => `${word}${id} x${id}`);
  const triggers = JSON.stringify({ should_trigger: prompts("tide"), should_not_trigger: prompts("other") });
  const agent = ({ system, user }) =>
    user.startsWith("tide") && system.includes("tides")
      ? { tool: { name: "load_skill", input: { name: "demo" } } }
      : { text: "ok" };
  const replies = { description: () => "Use it for: tides." };
  const result = await coachWith(skillFolder("Hi", { "evals/triggers.json": triggers }), replies, agent, {
    "training_free_grpo.markdown_optimization.enabled": false,
  });
  expect(result).toMatchObject({
    verdict: "better",
    basis: "held-out trigger cases",
    baseline: { score: 0.5 },
    candidate: { score: 1 },
  });
  expect(readSkill(result.optimizedDir).description).toBe("Use it for: tides.");
  const shown = result.requests
    .filter(({ outputFields }) => outputFields.length > 0)
    .map(({ user }) => user)
    .join();
  expect(result.description.gate.tasks.filter(({ task }) => shown.includes(task.prompt))).toEqual([]);
});

describe("--goal shorter", () => {
  const cuts = () => [{ passage: "Take your time and enjoy the work.", replacement: "", move: false }];
  const shortened = (size, agent) =>
    coachWith(
      skillFolder("Say over. Take your time and enjoy the work.", {
        "evals/evals.json": evalsOf(size, contains("over")),
      }),
      { cuts },
      agent,
      { agent: "chat", "optimization.goal": "shorter" },
    );

  test("keeps a cut that is shown to be no worse, and states the margin", async () => {
    const result = await shortened(50, () => ({ text: "over" }));
    expect(result).toMatchObject({
      verdict: "better",
      summary: expect.stringMatching(/11 to 3 tokens.*no worse, within 10 points/),
    });
  });

  test("keeps none on too few tasks", async () => {
    const result = await shortened(26, () => ({ text: "over" }));
    expect(result).toMatchObject({
      verdict: "inconclusive",
      optimizedDir: null,
      summary: expect.stringContaining("at least 29"),
    });
  });
});

describe("a run with two repairs and two lessons", () => {
  const body = (first, second) => `See [a](${first}) and [b](${second}).`;
  // Patterns give no answer to copy, so the model's lessons have no rival.
  const patterns = ["red", "blue"].map((pattern) => ({ type: "matches", pattern }));
  const start = async (size = 26) => {
    const path = skillFolder(body("one.md", "two.md"), {
      "One.md": "",
      "Two.md": "",
      "evals/evals.json": evalsOf(size, patterns),
    });
    const lessons = () => [lesson("Mention red.", [1, 3]), lesson("Mention blue.", [2, 4])];
    return {
      path,
      ...(await coachWith(path, { lessons }, ({ system }) => ({ text: system }), { agent: "chat" })),
    };
  };

  test("can be applied in part, and a part of the lessons is unproven", async () => {
    const { path, runs, changes } = await start();
    expect(changes.map(({ id }) => id)).toEqual(["R1", "R2", "L1", "L2"]);
    const run = findRun(runs, "latest");
    expect([planChanges(run).proven, planChanges(run, { only: ["r1"] }).proven]).toEqual([true, true]);
    expect(() => planChanges(run, { skip: ["L9"] })).toThrow("has no change L9");
    const partial = planChanges(run, { skip: ["R1", "L1"] });
    expect([partial.proven, partial.apply()]).toEqual([false, ["SKILL.md"]]);
    expect(readFileSync(join(path, "SKILL.md"), "utf8")).toBe(
      skillText(`${body("one.md", "Two.md")}\n\nMention blue.`),
    );
  });

  test("leaves its lessons to the next run, which never tests on a task that it used", async () => {
    const first = await start(50);
    const asked = first.requests.length;
    const second = await first.run({ seed: 9 });
    expect(second).toMatchObject({ verdict: "better", changes: { length: 4 } });
    expect(first.requests.slice(asked).filter(({ outputFields }) => outputFields[0] === "lessons")).toEqual(
      [],
    );
    const { train, test: sealed } = readTasks(join(first.runDir, "tasks"));
    const used = [...train, ...sealed].map(({ prompt }) => prompt);
    expect(second.gate.tasks.filter(({ task }) => used.includes(task.prompt))).toEqual([]);
    const fresh = await first.run({ "optimization.memory": false });
    expect(fresh.gate.tasks.map(({ task }) => task.prompt)).toEqual(sealed.map(({ prompt }) => prompt));
  });
});
