import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { range, sum } from "@skills-coach/core";
import {
  freePort,
  hasSandbox,
  redisServer,
  redisTest,
  scriptedServer,
  skillFolder,
  tempFolder,
} from "@skills-coach/testkit";
import { execa } from "execa";
import { expect, onTestFinished } from "vitest";
import { essentials, longRun } from "./long-run.js";
import { cli, json, root } from "./run-cli.js";

const test = redisTest();
const patiently = { timeout: 30_000, interval: 5 };

async function startWorker(url, env, { dir = tempFolder(), slots = 2, more = [], onLog } = {}) {
  const child = cli(dir, ["worker", "--queue", url, "--concurrency", String(slots), ...more], env);
  let log = "";
  child.stderr.on("data", (chunk) => {
    log += chunk;
    onLog?.(String(chunk));
  });
  onTestFinished(() => child.kill("SIGKILL") && child);
  await expect.poll(() => log, patiently).toContain("Waiting for work");
  return { child, log: () => log };
}

/** The run is given no key and no provider's address: only the workers have them. */
async function onQueue(project, url, { dir = tempFolder(), env = {}, more = [] } = {}) {
  const { stdout, stderr, exitCode } = await cli(dir, [...project.args, "--queue", url, ...more], env);
  return { ...JSON.parse(stdout), stderr, exitCode };
}

async function afterRequests({ server }, amount) {
  const total = server.requests.length + amount;
  await expect.poll(() => server.requests.length, patiently).toBeGreaterThanOrEqual(total);
}

test.runIf(hasSandbox)("three workers give the in-process result, and no key enters the queue", async () => {
  const data = tempFolder();
  const { url } = await redisServer("--appendonly", "yes", "--appendfsync", "no", "--dir", data);
  const project = await longRun("coach", { agent: "builtin", model: "anthropic/m" });
  const whole = await project.unbroken();
  const workers = await Promise.all(range(3).map(() => startWorker(url, project.server.env)));
  const result = await onQueue(project, url);
  expect(essentials(result)).toEqual(essentials(whole));
  expect([result.rollouts, project.server.requests.length]).toEqual([whole.rollouts, 2 * whole.requests]);
  for (const { log } of workers) expect(log()).toContain("Serving demo");

  // The server's log of writes holds everything that was ever stored.
  const files = readdirSync(data, { recursive: true }).filter((name) => name.endsWith(".aof"));
  const stored = files.map((name) => readFileSync(join(data, name), "utf8")).join();
  expect(stored).toContain("Answer briefly");
  expect(stored).not.toMatch(/dummy-|It is polite\."}/);

  workers[0].child.kill("SIGTERM");
  expect((await workers[0].child).exitCode).toBe(0);
});

test("a worker that is killed, and a server that restarts empty, change no result", async () => {
  const redis = await redisServer();
  const project = await longRun("eval", { cases: 16 });
  const whole = await project.unbroken();
  const workers = await Promise.all(range(3).map(() => startWorker(redis.url, project.server.env)));
  project.provider.interfere = () => ({ delayMs: 100 });

  const mishaps = [() => workers[0].child.kill("SIGKILL"), () => redis.kill().then(redis.start)];
  for (const mishap of mishaps) {
    const before = project.server.requests.length;
    const running = onQueue(project, redis.url);
    await afterRequests(project, 20);
    await mishap();
    const result = await running;
    expect([essentials(result), result.rollouts]).toEqual([essentials(whole), whole.rollouts]);
    expect(project.server.requests.length - before).toBeLessThanOrEqual(whole.requests + 4);
    if (mishap === mishaps[0]) expect(result.usage.inputTokens).toBeGreaterThan(whole.usage.inputTokens);
  }
});

test("a run that is killed collects what the workers finished meanwhile", async () => {
  const { url } = await redisServer();
  const project = await longRun("eval");
  const whole = await project.unbroken();
  await startWorker(url, project.server.env, { slots: 4 });
  project.provider.interfere = () => ({ delayMs: 50 });
  const dir = tempFolder();
  const child = cli(dir, [...project.args, "--queue", url]);
  await afterRequests(project, 10);
  child.kill("SIGKILL");
  await child;
  const resumed = await onQueue(project, url, { dir, more: ["--resume"] });
  expect([essentials(resumed), project.server.requests.length]).toEqual([
    essentials(whole),
    2 * whole.requests,
  ]);
});

test("a password, TLS and a client certificate work, and the password is shown nowhere", async () => {
  const [certificates, port] = [tempFolder(), await freePort()];
  const subject = "-subj /CN=localhost -addext subjectAltName=IP:127.0.0.1".split(" ");
  await execa({
    cwd: certificates,
  })`openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert ${subject}`;
  const [key, cert] = ["key", "cert"].map((name) => join(certificates, name));
  await redisServer(
    ...[
      "--requirepass",
      "open@sesame",
      "--port",
      "0",
      "--tls-port",
      String(port),
      "--tls-ca-cert-file",
      cert,
    ],
    ...["--tls-cert-file", cert, "--tls-key-file", key],
  );
  const address = `rediss://:open%40sesame@127.0.0.1:${port}/2`;
  const url = `${address}?cert=${cert}&key=${key}`;
  const env = { NODE_EXTRA_CA_CERTS: cert };
  const project = await longRun("eval");
  const worker = await startWorker(`${url}&ca=${cert}`, project.server.env);
  const more = ["--max-rollouts", "3"];
  const capped = await onQueue(project, url, { env, more });
  expect(capped).toMatchObject({
    error: expect.stringContaining("3 rollouts"),
    stderr: expect.stringContaining(":***@"),
  });
  expect(project.server.requests.length).toBeGreaterThanOrEqual(3);
  expect(capped.stderr + worker.log()).not.toContain("sesame");

  expect((await onQueue(project, url)).error).toContain("NODE_EXTRA_CA_CERTS");
  expect((await onQueue(project, address, { env })).error).toContain("wants a client certificate");
  expect((await onQueue(project, url.replace("open", "shut"), { env })).error).toMatch(/\*\*\*.*WRONGPASS/);
});

test.runIf(hasSandbox)("a worker sandboxes, and grants only what its own config does", async () => {
  const { url } = await redisServer();
  const project = await longRun("eval", { agent: "builtin", model: "anthropic/m", cases: 1 });
  const dir = tempFolder({ "private.txt": "of the worker" });
  const command = `cat ${dir}/private.txt; env; cat .agents/skills/demo/SKILL.md`;
  project.provider.interfere = ({ toolResults }) =>
    toolResults.length === 0 && { tool: { name: "bash", input: { command } } };
  await startWorker(url, { ...project.server.env, TOKEN: "worker-token" }, { dir });
  expect(await onQueue(project, url, { more: ["--trials", "1"] })).toMatchObject({ errors: 0 });
  const seen = project.server.requests.flatMap(({ toolResults }) => toolResults).join();
  expect(seen).toContain("End every answer");
  expect(seen).not.toMatch(/of the worker|dummy-|worker-token/);

  const greedy = tempFolder({ "skills-coach.yaml": "sandbox: {variables: [TOKEN]}" });
  expect(await onQueue(project, url, { dir: greedy, more: ["--config", "skills-coach.yaml"] })).toMatchObject(
    {
      exitCode: 5,
      error: expect.stringContaining("does not have TOKEN under sandbox.variables"),
    },
  );
  project.args.push("--model", "openai/m");
  project.provider.interfere = () => ({ status: 401, text: "Bad key" });
  expect(await onQueue(project, url)).toMatchObject({
    exitCode: 5,
    error: expect.stringMatching(/On the worker.*Bad key/),
  });
});

const quickly = { more: ["--trials", "1"] };

test("a worker with a refused key, another server, other models or no room left steps aside", async () => {
  const { url } = await redisServer();
  const project = await longRun("eval", { cases: 12 });
  const whole = await project.unbroken();
  const other = await scriptedServer(() => ({ text: "Other weights." }));
  const { env } = project.server;
  project.provider.interfere = ({ headers }) =>
    headers.authorization === "Bearer stale" && { status: 401, text: "Bad key" };
  const limited = (text) => ({ dir: tempFolder({ "own.yaml": text }), more: ["--config", "own.yaml"] });
  await Promise.all([
    startWorker(url, env),
    startWorker(url, { ...env, SKILLS_COACH_LOCAL_API_KEY: "stale" }),
    startWorker(url, other.env),
    startWorker(url, env, limited("model: local/cheap")),
    startWorker(url, env, limited("budget: {max_rollouts: 2}")),
  ]);
  const result = await onQueue(project, url, { more: ["--base-url", env.SKILLS_COACH_BASE_URL] });
  expect(essentials(result)).toEqual(essentials(whole));
  for (const reason of ["Bad key", "another than the run's", "serves local/cheap", "cap of 2 rollouts"])
    expect(result.stderr).toContain(reason);
  expect(other.requests).toEqual([]);
  expect(readFileSync(join(result.runDir, "journal.jsonl"), "utf8")).toMatch(/"worker":"[^"]+:\d+"/);
  const { workers } = await json(tempFolder(), ["worker", "--queue", url, "--list"]);
  expect(workers).toMatchObject(
    Array(5).fill({ slots: 2, active: 0, waiting: 0, version: expect.any(String) }),
  );
});

test("a worker of another build takes no job, and one with no server goes to no address that a run names", async () => {
  const { url } = await redisServer();
  const project = await longRun("eval");
  const more = ["--base-url", `${project.server.origin}/v1`];
  const { child } = await startWorker(url, {});
  expect((await onQueue(project, url, { more })).error).toContain("no server for local models");
  child.kill("SIGTERM");
  await child;

  const copy = tempFolder();
  cpSync(join(root, "apps/cli/dist"), copy, { recursive: true });
  for (const file of readdirSync(copy)
    .filter((name) => name.endsWith("js"))
    .map((name) => join(copy, name)))
    writeFileSync(file, readFileSync(file, "utf8").replaceAll("Do what the user asks.", "Do as you like."));
  const options = { env: { ...project.server.env, HOME: tempFolder() }, extendEnv: false, reject: false };
  const changed = execa(process.execPath, [join(copy, "main.cjs"), "worker", "--queue", url], options);
  onTestFinished(() => changed.kill("SIGKILL") && changed);
  expect((await onQueue(project, url, { more })).error).toContain("Run one version everywhere");
  expect(project.server.requests).toEqual([]);
});

test.runIf(hasSandbox)(
  "a skill's packages travel, and large outputs pass through a small server once",
  async () => {
    const { url } = await redisServer("--maxmemory", "30mb", "--maxmemory-policy", "noeviction");
    const command = `head -c 4000000 /dev/urandom > big.bin; cd .agents/skills/demo && node -p 'require("tide")'`;
    const server = await scriptedServer(({ toolResults }) =>
      toolResults[0] ? { text: toolResults[0] } : { tool: { name: "bash", input: { command } } },
    );
    const evals = range(6).map((id) => ({
      id,
      prompt: `Job ${id}`,
      checks: [{ type: "contains", value: "high water" }],
    }));
    const skill = skillFolder("Hi.", {
      "evals/evals.json": JSON.stringify(evals),
      "node_modules/tide/index.js": 'module.exports = "high water"',
    });
    await startWorker(url, server.env, { slots: 8 });
    const result = await onQueue({ args: ["eval", skill, "--model", "local/m", "--json"] }, url, quickly);
    expect([result.candidate.score, server.requests.length]).toEqual([1, 24]);
    expect(result.usage.inputTokens).toBe(sum(server.requests.map(({ raw }) => Math.ceil(raw.length / 4))));
  },
);

test("a worker runs commands unconfined only for a run that allows it too, and the run says so", async () => {
  const { url } = await redisServer();
  const project = await longRun("eval", { agent: "builtin", model: "anthropic/m", cases: 1 });
  const broken = tempFolder();
  symlinkSync("/bin/false", join(broken, "bwrap"));
  const { log } = await startWorker(
    url,
    { ...project.server.env, PATH: `${broken}:${process.env.PATH}` },
    { more: ["--trust"] },
  );
  expect(log()).toContain("No sandbox works here");
  expect(await onQueue(project, url)).toMatchObject({
    exitCode: 5,
    error: expect.stringContaining("--trust"),
  });
  const trusting = await onQueue(project, url, { more: ["--trust", "--trials", "1"] });
  expect(trusting.notices).toContainEqual(expect.stringContaining("commands run unconfined there"));
});

test.runIf(hasSandbox)("workers hold a rollout of many requests to the run's cap", async () => {
  const { url } = await redisServer();
  const project = await longRun("eval", { agent: "builtin", model: "anthropic/m" });
  project.provider.interfere = () => ({ tool: { name: "bash", input: { command: "seq 5000" } } });
  await Promise.all(range(2).map(() => startWorker(url, project.server.env, { slots: 4 })));
  const { error } = await onQueue(project, url, { more: ["--max-tokens", "400000"] });
  const sizes = project.server.requests.map(({ raw }) => raw.length / 4);
  expect(error).toContain("--max-tokens");
  expect(sum(sizes) - Math.max(...sizes)).toBeLessThanOrEqual(400_000);
});

test("a worker waits for a server that starts later, and refuses one in cluster mode", async () => {
  const [redis, cluster] = [
    await redisServer(),
    await redisServer("--cluster-enabled", "yes", "--cluster-port", `${await freePort()}`),
  ];
  const refused = await cli(tempFolder(), ["worker", "--queue", cluster.url]);
  expect([refused.exitCode, refused.stderr]).toEqual([5, expect.stringContaining("cluster mode")]);
  await redis.kill();
  const onWait = (line) => line.includes("Waiting for it") && redis.start();
  expect((await startWorker(redis.url, {}, { onLog: onWait })).log()).toContain("ECONNREFUSED");
});
