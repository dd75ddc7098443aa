import { join } from "node:path";
import { isCoachError, range, sum } from "@skills-coach/core";
import { scriptedServer, skillText, tempFolder } from "@skills-coach/testkit";
import { coach, evaluate, evaluateTriggers, init, loadConfig, sampleTasks } from "@skills-coach/workflows";
import { generateSkill, improveSkills } from "@skills-coach/workflows/auto";
import { mineIdeas } from "@skills-coach/workflows/auto/mine";
import { reviewSkills } from "@skills-coach/workflows/check";
import { selfQa } from "@skills-coach/workflows/self-qa";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { skill, skillRepository, writeFiles } from "../auto/repository.js";
import { backlogFile, oneIdea, writeSession } from "../auto/sessions.js";
import { evalsOf, project } from "./project.js";

/** What the server really charges, in dollars for a million tokens in and out, and whether the config says so. */
const models = {
  "anthropic/claude-sonnet-5-6": { input: 2, output: 10 },
  "anthropic/unlisted": { input: 8, output: 40 },
  "openai/gpt-4o": { input: 2.5, output: 10 },
  "openai/unlisted": { input: 5, output: 30 },
  "openrouter/acme/unlisted": { input: 0.2, output: 1 },
  "local/paid": { input: 3, output: 15 },
  "local/stated": { input: 60, output: 240, isStated: true },
};

const inRepository = (loop) => async (options) => {
  const repo = await skillRepository({ ...skill("alpha"), "skills/alpha/evals/evals.json": evalsOf(24) });
  writeFiles(repo.dir, { [backlogFile]: oneIdea });
  for (const id of range(4))
    writeSession(repo.home, repo.dir, `s${id}`, [["Summarise the weekly sales figures", "ls"]]);
  return loop({ ...options, repo: repo.dir, env: { ...options.env, ...repo.env } });
};

const commands = {
  eval: evaluate,
  triggers: evaluateTriggers,
  coach,
  init: (options) => init({ ...options, path: join(options.path, "../bare-0") }),
  tasks: (options) => sampleTasks({ ...options, path: join(options.path, "../bare-0") }),
  review: (options) => reviewSkills({ ...options, paths: [join(options.path, "..")] }),
  selfQa: ({ env, ...options }) =>
    selfQa({
      ...options,
      path: tempFolder(),
      env: { ...env, HOME: tempFolder() },
      judgeModel: "paid",
      web: false,
    }),
  improve: inRepository(improveSkills),
  generate: inRepository(generateSkill),
  mine: inRepository(mineIdeas),
};

const triggers = JSON.stringify({
  should_trigger: range(20).map((id) => `Do a demo ${id}.`),
  should_not_trigger: ["Sing."],
});
const files = {
  "demo/evals/evals.json": evalsOf(24),
  "demo/evals/triggers.json": triggers,
  ...Object.fromEntries(range(12).map((id) => [`bare-${id}/SKILL.md`, skillText(`Rule ${id}.`)])),
};

const situations = fc.record({
  command: fc.constantFrom(...Object.keys(commands)),
  model: fc.constantFrom(...Object.keys(models)),
  cap: fc.constantFrom("max_cost", "max_tokens"),
  requests: fc.double({ min: 0.3, max: 12, noNaN: true }),
  concurrency: fc.constantFrom(1, 4, 16),
  replyTokens: fc.constantFrom(20, 200),
  fault: fc.constantFrom("none", "no usage", "stall", "reset"),
});

test("what the server receives never passes a cap by more than one request", {
  timeout: 300_000,
}, async () => {
  const dir = project(files);
  let reached = 0;
  const numRuns = Number(process.env.CAP_RUNS ?? 40);
  const property = fc.property(situations, async (situation) => {
    const { command, model, cap, requests, concurrency, replyTokens, fault } = situation;
    const { isStated, ...rates } = models[model];
    const sizeOf = (input, output, price = rates) =>
      cap === "max_cost" ? (input * price.input + output * price.output) / 1e6 : input + output;
    const received = [];
    const server = await scriptedServer(({ raw, body }) => {
      received.push(sizeOf(Math.ceil(raw.length / 4), replyTokens, models[`local/${body.model}`]));
      const strikes = received.length % 3 === 2 && ["stall", "reset"].includes(fault);
      return {
        text: "word".repeat(replyTokens),
        delayMs: 2,
        noUsage: fault === "no usage",
        fault: strikes ? fault : undefined,
      };
    });
    const usual = requests * sizeOf(300, replyTokens);
    const limit = cap === "max_cost" ? usual : Math.ceil(usual);
    const overrides = {
      model,
      agent: command === "triggers" ? "builtin" : "chat",
      [`budget.${cap}`]: limit,
      "budget.prices": isStated ? { [model]: rates } : undefined,
      "execution.concurrency": concurrency,
      "execution.timeout_per_request": fault === "stall" ? 0.15 : 30,
      "output.runs_directory": tempFolder(),
      "auto.pull_requests": false,
    };
    const env = { ...server.env, SKILLS_COACH_LOCAL_API_KEY: "a-paid-key-123456" };
    const options = { path: join(dir, "demo"), config: loadConfig({ overrides }), env, trust: true };
    const outcome = await commands[command](options).catch((error) => {
      if (!isCoachError(error)) throw error;
      return error.message;
    });
    if (JSON.stringify(outcome).includes("reached its cap")) reached++;
    expect(received.length).toBeGreaterThan(0);
    expect(sum(received) - Math.max(...received)).toBeLessThanOrEqual(limit);
  });
  await fc.assert(property, { numRuns, endOnFailure: true });
  expect(reached).toBeGreaterThan(numRuns / 2);
});

test("a provider that charges for far more than it was sent is held to the cap too", async () => {
  const usage = { prompt_tokens: 100_000, completion_tokens: 4000 };
  const raw = JSON.stringify({ choices: [{ message: { content: "over" } }], usage });
  const server = await scriptedServer(() => ({ raw, delayMs: 20 }));
  const overrides = {
    model: "openrouter/acme/new",
    agent: "chat",
    "budget.max_cost": 3,
    "output.runs_directory": tempFolder(),
  };
  const options = { path: join(project(), "demo"), config: loadConfig({ overrides }), env: server.env };
  await expect(evaluate(options)).rejects.toThrow(/--max-cost.*budget\.prices/);
  expect(server.requests).toHaveLength(2);
});

test.each([{ "budget.max_cots": 1 }, { budget: { maxCost: 1 } }])(
  "the override %j is an error",
  (overrides) => {
    expect(() => loadConfig({ overrides })).toThrow("Did you mean budget.max_cost?");
  },
);
