import { once } from "node:events";
import { chmodSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { range, sum } from "@skills-coach/core";
import { sandboxTest, scriptedServer, tempFolder } from "@skills-coach/testkit";
import { evaluate, loadConfig } from "@skills-coach/workflows";
import { expect, onTestFinished, test } from "vitest";
import { cli } from "../run-cli.js";
import { evalsOf, project } from "./project.js";

async function evaluating(script, settings, files) {
  const server = await scriptedServer(script);
  const dir = project(files);
  const runs = join(dir, "skills-coach-runs");
  const overrides = {
    model: "local/m",
    agent: "chat",
    "evaluation.trials": 1,
    "output.runs_directory": runs,
    ...settings,
  };
  const run = (env) =>
    evaluate({ path: join(dir, "demo"), config: loadConfig({ overrides }), env: { ...server.env, ...env } });
  return { ...server, dir, runs, run };
}

const choice = (content, finish_reason) => ({
  raw: JSON.stringify({ choices: [{ message: { content }, finish_reason }] }),
});
const message = (content, stop_reason) => ({
  raw: JSON.stringify({ content, stop_reason, usage: { input_tokens: 9, output_tokens: 0 } }),
});

test.each([
  ["local/m", choice(null, "stop")],
  ["local/m", choice("", "error")],
  ["local/m", { text: "ov", cutOff: true }],
  ["openai/m", { text: " " }],
  ["anthropic/m", message([], "end_turn")],
  ["anthropic/m", message([{ type: "text", text: "ov" }], "model_context_window_exceeded")],
])("from %s, %j is an error, and is asked again by the next run", async (model, bad) => {
  let isBroken = true;
  const script = ({ system }) => (isBroken && !system.includes("End every") ? bad : { text: "over" });
  const { run } = await evaluating(script, { model, "execution.max_retries": 0 });
  expect(await run()).toMatchObject({ verdict: null, errors: 4 });
  isBroken = false;
  expect(await run()).toMatchObject({
    errors: 0,
    cached: 4,
    baseline: { score: 1 },
    candidate: { score: 1 },
  });
});

const running =
  (command) =>
  ({ toolResults }) =>
    toolResults[0] ? { text: toolResults[0] } : { tool: { name: "bash", input: { command } } };
const withTools = { agent: "builtin", "sandbox.variables": ["STAGE"] };
const oneCase = (value) => ({ "demo/evals/evals.json": evalsOf(1, value) });

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  chmodSync(path, 0o755);
}

sandboxTest("the cache does not outlive a package, a program or a granted variable", async () => {
  const command = `cd .agents/skills/demo; node -p 'require("tide")'; berth; echo $STAGE`;
  const { dir, run } = await evaluating(running(command), withTools, oneCase());
  const bin = tempFolder();
  const env = { PATH: `${bin}:${process.env.PATH}` };
  const answer = async (more) => (await run({ ...env, ...more })).tasks[0].candidate[0].answer;
  await answer();
  expect((await run(env)).cached).toBe(2);
  const tide = join(dir, "demo/node_modules/tide/index.js");
  write(tide, 'module.exports = "high water"');
  expect(await answer()).toContain("high water");
  write(tide, 'throw new Error("no tide table")');
  expect(await answer()).toContain("no tide table");
  write(join(bin, "berth"), "#!/bin/sh\necho berth nine");
  expect(await answer()).toContain("berth nine");
  expect(await answer({ STAGE: "production" })).toContain("production");
});

test("nor other weights under the same local name", async () => {
  let size = 1;
  const server = createServer((request, response) => {
    const models = { data: [{ id: "m", created: Math.round(Date.now() / 1000), meta: { size } }] };
    response.setHeader("content-type", "application/json");
    response.end(
      request.method === "GET" ? JSON.stringify(models) : choice(size === 1 ? "over" : "out", "stop").raw,
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const { run } = await evaluating(() => ({}), { base_url: `http://127.0.0.1:${server.address().port}/v1` });
  await run();
  expect(await run()).toMatchObject({ cached: 8, candidate: { score: 1 } });
  size = 2;
  expect(await run()).toMatchObject({ cached: 0, candidate: { score: 0 } });
});

test.each([
  ["SKILLS_COACH_LOCAL_API_KEY", "lm-studio"],
  ["GH_TOKEN", "a-real-token"],
])("an answer that holds the value of %s scores the same from the cache", async (name, value) => {
  const { run } = await evaluating(() => ({ text: `Use ${value}.` }), {}, oneCase(value.slice(1)));
  expect((await run({ [name]: value })).candidate.score).toBe(1);
  expect(await run({ [name]: value })).toMatchObject({ cached: 2, candidate: { score: 1 } });
});

test("cases that can't run count against --min-score", async () => {
  const evals = JSON.parse(evalsOf(10)).map((item) =>
    item.id > 0 ? { ...item, files: ["gone.csv"] } : item,
  );
  const { dir, env } = await evaluating(
    () => ({ text: "over" }),
    {},
    { "demo/evals/evals.json": JSON.stringify(evals) },
  );
  const { exitCode, stdout } = await cli(
    dir,
    ["eval", "demo", "--model", "local/m", "--agent", "chat", "--min-score", "0.9"],
    env,
  );
  expect([exitCode, stdout]).toEqual([1, expect.stringContaining("9 cases that could not run")]);
});

test("the cache keeps to its bound, and is cleared alone", async () => {
  const { dir, runs, run } = await evaluating(() => ({ text: "over".repeat(20_000) }), {
    "execution.cache_megabytes": 1,
  });
  const size = () =>
    sum(readdirSync(join(runs, "cache")).map((name) => statSync(join(runs, "cache", name)).size));
  for (const version of range(4)) {
    writeFileSync(join(dir, "demo/notes.md"), `${version}`);
    await run();
    expect(size()).toBeLessThanOrEqual(2 ** 20);
  }
  expect(size()).toBeGreaterThan(0);
  await cli(dir, ["runs", "clear-cache"]);
  expect([size(), readdirSync(runs).filter((name) => name.startsWith("eval_")).length]).toEqual([0, 4]);
});
