import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "@skills-coach/core";
import { freePort, hasSandbox, redisServer, redisTest, tempFolder } from "@skills-coach/testkit";
import { execa } from "execa";
import { expect, onTestFinished } from "vitest";
import { essentials, longRun } from "./long-run.js";
import { cli } from "./run-cli.js";

const test = redisTest();
const patiently = { timeout: 30_000, interval: 5 };

async function startWorker(url, env, { dir = tempFolder(), slots = 2 } = {}) {
  const child = cli(dir, ["worker", "--queue", url, "--concurrency", String(slots)], env);
  let log = "";
  child.stderr.on("data", (chunk) => {
    log += chunk;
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

test("a password and TLS work, and the password is shown nowhere", async () => {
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
      "--tls-auth-clients",
      "no",
    ],
    ...["--tls-cert-file", cert, "--tls-key-file", key],
  );
  const url = `rediss://:open%40sesame@127.0.0.1:${port}/2`;
  const env = { NODE_EXTRA_CA_CERTS: cert };
  const project = await longRun("eval");
  // This worker is told no address, so it takes the run's.
  const worker = await startWorker(url, env);
  const more = ["--base-url", `${project.server.origin}/v1`, "--max-rollouts", "3"];
  const capped = await onQueue(project, url, { env, more });
  expect(capped).toMatchObject({
    error: expect.stringContaining("3 rollouts"),
    stderr: expect.stringContaining(":***@"),
  });
  expect(project.server.requests.length).toBeGreaterThanOrEqual(3);
  expect(capped.stderr + worker.log()).not.toContain("sesame");

  expect((await onQueue(project, url)).error).toContain("NODE_EXTRA_CA_CERTS");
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
  expect(await onQueue(project, url, { dir: greedy })).toMatchObject({
    exitCode: 5,
    error: expect.stringContaining("does not have TOKEN under sandbox.variables"),
  });
  project.args.push("--model", "openai/m");
  project.provider.interfere = () => ({ status: 401, text: "Bad key" });
  expect(await onQueue(project, url)).toMatchObject({
    exitCode: 5,
    error: expect.stringMatching(/On the worker.*Bad key/),
  });
});
