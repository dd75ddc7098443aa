import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { range, seededRandom, sum } from "@skills-coach/core";
import { sandboxTest, tempFolder } from "@skills-coach/testkit";
import { execa } from "execa";
import { expect, test } from "vitest";
import { essentials, isThorough, longRun } from "./long-run.js";
import { cli, json, root } from "./run-cli.js";

const concurrency = 4;
const patiently = { timeout: 60_000, interval: 5 };
const timeout = isThorough ? 3_600_000 : undefined;

/** Stalls every request from the given one on, and waits until the run has nothing else left to do. */
async function freezeAt({ provider, server }, request, waiting = concurrency) {
  const from = server.requests.length + request;
  provider.interfere = () => server.requests.length >= from && { fault: "stall" };
  await expect.poll(() => server.requests.length, patiently).toBe(from + waiting - 1);
  provider.interfere = () => undefined;
}

for (const command of isThorough ? ["coach", "eval"] : ["coach"]) {
  sandboxTest(`${command}, killed at random moments, resumes to the same result`, { timeout }, async () => {
    const project = await longRun(command, { agent: "builtin" });
    const { server, provider } = project;
    const whole = await project.unbroken();
    expect(whole).toMatchObject({ verdict: "better", errors: 0 });
    expect(whole.candidate.score - whole.baseline.score).toBeLessThan(1);

    const random = seededRandom(9);
    const repeats = [];
    for (let kills = 0; kills < (isThorough ? 50 : 1);) {
      const [dir, before] = [tempFolder(), server.requests.length];
      // The moment is a random time after a random request, so it also falls into scoring and report writing.
      const [request, laterMs] = [1 + Math.floor(random() * whole.requests), random() * 30];
      const child = project.start(dir);
      provider.interfere = () => {
        if (server.requests.length === before + request) setTimeout(() => child.kill("SIGKILL"), laterMs);
      };
      kills += Number((await child).signal === "SIGKILL");
      const resumed = await project.run(dir, "--resume");
      expect(essentials(resumed)).toEqual(essentials(whole));
      expect(resumed.rollouts).toBe(whole.rollouts);
      repeats.push(server.requests.length - before - whole.requests);
    }
    expect(Math.min(...repeats)).toBeGreaterThanOrEqual(0);
    expect(Math.max(...repeats)).toBeLessThanOrEqual(concurrency);
    if (isThorough)
      console.log(`${command}: ${whole.requests} requests; repeated after each kill: ${repeats}`);
  });
}

sandboxTest("Ctrl-C prints a command that repeats exactly the requests that were in flight", async () => {
  const project = await longRun("eval", { agent: "builtin", cases: 8 });
  const whole = await project.unbroken("--no-cache");
  const dir = tempFolder();
  const child = project.start(dir, "--no-cache");
  await freezeAt(project, 30);
  child.kill("SIGINT");
  const { exitCode, stderr } = await child;
  expect(exitCode).toBe(130);

  const [, command] = /To go on:\n +skills-coach (.*)/.exec(stderr);
  const resumed = JSON.parse((await cli(dir, command.split(" "), project.server.env)).stdout);
  expect(essentials(resumed)).toEqual(essentials(whole));
  expect(project.server.requests.length).toBe(2 * whole.requests + concurrency);
  expect((await json(dir, ["runs", "list"])).runs).toMatchObject([{ status: "finished" }]);
  const journal = readFileSync(join(resumed.runDir, "journal.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map(JSON.parse);
  expect(journal.filter(({ type }) => type === "rollout").length).toBeLessThanOrEqual(whole.rollouts);
});

test("the cap counts what was spent before, and a higher one finishes the run with nothing paid twice", async () => {
  const project = await longRun("coach", { model: "openai/gpt-4o" });
  const whole = await project.unbroken();
  const dir = tempFolder();
  const cap = ["--max-cost", String(whole.usage.costUsd / 4)];
  const stopped = await project.run(dir, ...cap);
  expect(stopped).toMatchObject({
    exitCode: 5,
    verdict: null,
    stderr: expect.stringContaining("--resume run_"),
  });
  const again = await project.run(dir, ...cap, "--resume");
  expect(again.usage.costUsd).toBeLessThanOrEqual(whole.usage.costUsd / 4);
  const resumed = await project.run(dir, "--resume");
  expect(essentials(resumed)).toEqual(essentials(whole));
  expect(sum([stopped, again, resumed].map(({ requests }) => requests))).toBe(whole.requests);
  expect(resumed.usage.costUsd).toBeCloseTo(whole.usage.costUsd, 8);

  // A finished run gives its result again, unless that would undo an edit.
  expect(await project.run(dir, "--resume")).toMatchObject({ verdict: "better", requests: 0 });
  appendFileSync(join(resumed.optimizedDir, "SKILL.md"), "Mine.");
  expect(await project.run(dir, "--resume")).toMatchObject({
    exitCode: 3,
    error: expect.stringContaining("was edited"),
  });
});

test("after an outage, only the rollouts that erred or never ran are run", async () => {
  const project = await longRun("coach");
  const { provider, server } = project;
  const whole = await project.unbroken();
  const [dir, last] = [tempFolder(), 2 * whole.requests - 15];
  provider.interfere = () => server.requests.length > last && { status: 500 };
  expect(await project.run(dir)).toMatchObject({ unfinished: true });
  provider.interfere = () => undefined;
  const resumed = await project.run(dir, "--resume");
  expect([essentials(resumed), resumed.requests]).toEqual([essentials(whole), 15]);
});

test("a disk that fills up stops the run, and loses only what was in flight", async () => {
  const project = await longRun("eval", { cases: 40 });
  const whole = await project.unbroken();
  const dir = tempFolder();
  // A limit on the size of files makes a write end halfway, as a full disk does.
  const limited = [
    "-c",
    'ulimit -f 16; exec "$@"',
    "-",
    process.execPath,
    join(root, "apps/cli/dist/main.cjs"),
  ];
  const full = await execa("bash", [...limited, ...project.args], {
    ...{ cwd: dir, env: project.server.env, extendEnv: false, reject: false, stdin: "ignore" },
  });
  expect(full).toMatchObject({
    exitCode: 5,
    stderr: expect.stringMatching(/Make room[\s\S]*--resume eval_/),
  });
  expect(essentials(await project.run(dir, "--resume"))).toEqual(essentials(whole));
  expect(project.server.requests.length).toBeLessThanOrEqual(2 * whole.requests + concurrency);
});

test("a run is not resumed while it runs, or after the skill, the cases or a setting changed", async () => {
  const project = await longRun("eval");
  const dir = tempFolder();
  const refusal = async (...more) => {
    const { exitCode, requests, error } = await project.run(dir, "--resume", ...more);
    expect([exitCode, requests]).toEqual([3, 0]);
    return error;
  };
  const child = project.start(dir);
  await freezeAt(project, 5);
  expect(await refusal()).toContain("still running");
  child.kill("SIGKILL");
  await child;
  expect(await refusal("--trials", "3")).toContain("evaluation.trials changed");
  expect(await refusal("--case", "1")).toContain("the cases changed");
  appendFileSync(project.skillFile, "More.");
  expect(await refusal()).toContain("the skill changed");
});

for (const command of isThorough ? ["coach", "eval"] : ["eval"]) {
  test(`with 30% of requests failing, ${command} scores as a clean run does`, { timeout }, async () => {
    const project = await longRun(command, { model: "anthropic/m" });
    const whole = await project.unbroken();
    const faults = [{ status: 429 }, { status: 500 }, { fault: "reset" }, { fault: "stall" }];
    for (const seed of range(isThorough ? 10 : 1)) {
      const random = seededRandom(seed);
      project.provider.interfere = () => random() < 0.3 && faults[Math.floor(random() * faults.length)];
      const dir = tempFolder({ "skills-coach.yaml": "execution: {timeout_per_request: 0.5}" });
      // Each stalled request counts at the most that it could cost.
      const strained = await project.run(dir, "--max-cost", "1000");
      expect(essentials(strained)).toEqual(essentials(whole));
      expect(strained.requests).toBeGreaterThan(whole.requests * 1.15);
    }
  });
}

test("a refusal and a reply that is cut off are errors, and no scores", async () => {
  const project = await longRun("eval");
  project.provider.interfere = ({ user }) =>
    user.startsWith("case0 ") ? { refused: true } : user.startsWith("case7 ") && { cutOff: true };
  const { cases } = await project.unbroken("--trials", "1");
  expect(cases.filter(({ scores }) => !scores)).toMatchObject([{ id: "0" }, { id: "7" }]);
});

test("runs that start together, with cleanups during them, harm nothing", async () => {
  const project = await longRun("coach");
  const whole = await project.unbroken();
  const dir = tempFolder();
  project.provider.interfere = () => ({ delayMs: 20 });
  const before = project.server.requests.length;
  const runs = Promise.all(range(2).map(() => project.run(dir, "--fresh")));
  await expect.poll(() => project.server.requests.length, patiently).toBeGreaterThan(before + 30);
  project.provider.interfere = () => ({ delayMs: 500 });
  const cleanup = await json(dir, ["runs", "cleanup", "0", "--force"]);
  project.provider.interfere = () => undefined;
  expect(cleanup).toMatchObject({ removed: [], spared: Array(2).fill({ reason: "it is still running" }) });
  const [first, second] = await runs;
  expect([first, second].map(essentials)).toEqual([whole, whole].map(essentials));
  expect(first.runDir).not.toBe(second.runDir);

  expect((await json(dir, ["runs", "cleanup", "0", "--force"])).removed).toHaveLength(2);
  expect(readdirSync(join(dir, "skills-coach-runs/checkpoints"))).toEqual([]);
});
