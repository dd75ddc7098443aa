import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "@skills-coach/core";
import { readTasks } from "@skills-coach/task-sampler";
import { anIdea, sandboxTest, scriptedServer, skillFolder, tempFolder } from "@skills-coach/testkit";
import { describe, expect, test } from "vitest";
import { coach, loadConfig } from "./index.js";

const lesson = "End every answer with the word over.";

/**
 * A scripted model in all its parts. As the agent it loads the skill, then answers as `passes` says.
 * It proves the plumbing, not the quality of any lesson.
 */
async function coached(model, passes, { agentStatus = () => 200, ...overrides } = {}) {
  let written = 0;
  const draft = () => ({
    request: `job${++written} item${written}`,
    input_files: [],
    solution: { answer: "over" },
    wrong_solution: { answer: "no" },
    checks: [{ type: "contains", path: null, value: "over" }],
  });
  const server = await scriptedServer(({ outputFields, toolResults, user }) => {
    if (outputFields.includes("tasks"))
      return { json: { tasks: range(user.split("in this order:")[1].split("\n- ").length - 1).map(draft) } };
    if (outputFields.includes("edits")) return { json: { change: "None.", edits: [] } };
    if (outputFields.includes("lessons")) {
      return {
        json: {
          lessons: [anIdea(lesson)],
        },
      };
    }
    const number = Number(/job(\d+)/.exec(user)[1]);
    if (agentStatus(number) !== 200) return { status: agentStatus(number), text: "Trouble" };
    if (toolResults.length === 0) return { tool: { name: "load_skill", input: { name: "demo" } } };
    return { text: passes(toolResults[0].includes(lesson), number) ? "over" : "no" };
  });
  const path = skillFolder("Answer briefly. See [more](gone.md).");
  const config = loadConfig({
    overrides: { model, "output.runs_directory": tempFolder(), "execution.max_retries": 1, ...overrides },
  });
  return { ...(await coach({ path, config, env: server.env })), requests: server.requests };
}

// The first 16 tasks that are written are the training tasks.
const isSealed = (number) => number > 16;

describe.each(["anthropic/scripted", "openai/scripted", "local/scripted"])("through %s", (model) => {
  sandboxTest(
    "a helpful lesson ends better, and no test task reaches the optimizer or the repair loop",
    async () => {
      const result = await coached(model, (taught) => taught);
      expect(result).toMatchObject({
        verdict: "better",
        basis: "sealed tasks",
        baseline: { score: 0 },
        candidate: { score: 1 },
        errors: 0,
      });
      expect(readFileSync(join(result.optimizedDir, "SKILL.md"), "utf8")).toContain(lesson);

      const { train, test: sealed } = readTasks(join(result.runDir, "tasks"));
      expect([train.length, sealed.length]).toEqual([16, 10]);
      const sentFor = (field) =>
        JSON.stringify(result.requests.filter(({ outputFields }) => outputFields.includes(field)));
      expect(sentFor("lessons")).toContain(train[0].prompt);
      expect(sentFor("edits")).toContain("gone.md");
      for (const { prompt } of sealed) expect(sentFor("lessons") + sentFor("edits")).not.toContain(prompt);

      const files = readdirSync(result.runDir, { recursive: true, withFileTypes: true }).filter((entry) =>
        entry.isFile(),
      );
      for (const file of files)
        expect(readFileSync(join(file.parentPath, file.name), "utf8")).not.toContain("dummy-");
      for (const path of [
        "exec_results/optimized/task_010/run_log.md",
        "optimization/iteration_001/variant_a/SKILL.md",
      ]) {
        expect(existsSync(join(result.runDir, path))).toBe(true);
      }
    },
  );

  sandboxTest("a useless lesson is not kept, even if it helps on the training tasks", async () => {
    const useless = await coached(model, (_, number) => number % 2 === 0);
    expect(useless).toMatchObject({ verdict: "inconclusive", optimizedDir: null, gate: null });
    const overfitted = await coached(model, (taught, number) =>
      isSealed(number) ? number % 2 === 0 : taught,
    );
    expect(overfitted).toMatchObject({ verdict: "inconclusive", optimizedDir: null, gate: { gain: 0 } });
  });

  sandboxTest("a harmful lesson is dropped, and its diff stays in the run", async () => {
    const result = await coached(model, (taught, number) => taught !== isSealed(number));
    expect(result).toMatchObject({ verdict: "worse", optimizedDir: null, diff: "" });
    expect(readFileSync(join(result.runDir, "dropped.diff"), "utf8")).toContain(lesson);
  });

  sandboxTest("an outage gives errors and no verdict, not low scores", async () => {
    for (const down of [() => true, isSealed, (number) => number === 17 || number === 22]) {
      const result = await coached(model, (taught) => taught, {
        agentStatus: (number) => (down(number) ? 503 : 200),
      });
      expect(result).toMatchObject({
        verdict: null,
        optimizedDir: null,
        stopped: expect.stringContaining("Trouble"),
      });
      expect(result.errors).toBeGreaterThan(0);
      expect(result.failures.baseline.flatMap(({ taskIds }) => taskIds)).not.toContain("test/task_001");
    }
  });
});

sandboxTest("lessons that are only ahead are kept as unproven", async () => {
  const result = await coached("local/m", (taught, number) => taught && number < 19, {
    "evaluation.trials": 1,
  });
  expect(result).toMatchObject({
    verdict: "inconclusive",
    keep: "unproven lessons",
    optimizedDir: expect.any(String),
  });
});

sandboxTest("a cap stops the run with its work saved", async () => {
  const result = await coached("local/m", (taught) => taught, { "budget.max_rollouts": 10 });
  expect(result).toMatchObject({
    verdict: null,
    rollouts: 10,
    stopped: expect.stringContaining("--max-rollouts"),
  });
  expect(readFileSync(join(result.runDir, "journal.jsonl"), "utf8").match(/"type":"rollout"/g)).toHaveLength(
    10,
  );
});

test("a key in the environment names no model", async () => {
  expect(await coached(undefined, () => true)).toMatchObject({ models: null, requests: [] });
});
