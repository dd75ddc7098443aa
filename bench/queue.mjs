// The throughput of one worker and of four, on rollouts that wait for a scripted server.
// It needs valkey-server or redis-server on the PATH. Usage: node bench/queue.mjs [ROUNDS] [LATENCY_MS]
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { evalArguments, runCli, scratchFolder, startProvider, writeSkill } from "./scripted-eval.mjs";
import { cliPath, median } from "./tools.mjs";

const rounds = Number(process.argv[2] ?? 3);
const latencyMs = Number(process.argv[3] ?? 2000);
const slots = 4;
// A minute of work for one worker, in whole rounds for four.
const rollouts = 4 * slots * Math.ceil(15_000 / latencyMs);
const provider = await startProvider(latencyMs);
const dir = scratchFolder();
writeSkill(join(dir, "demo"), rollouts / 2);

/** Starts a program and waits until it prints that it is ready. Returns the function that ends it. */
async function start([file, ...args], ready) {
  const child = spawn(file, args, { cwd: dir, env: { PATH: process.env.PATH, HOME: dir } });
  process.once("exit", () => child.kill("SIGKILL"));
  await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr])
      stream.on("data", (chunk) => chunk.includes(ready) && resolve());
    child.once("exit", () => reject(new Error(`${file} did not start.`)));
  });
  return () => child.kill() && once(child, "exit");
}

const probe = createServer().listen(0, "127.0.0.1");
await once(probe, "listening");
const { port } = probe.address();
probe.close();
const server = execFileSync("sh", ["-c", "command -v valkey-server || command -v redis-server"])
  .toString()
  .trim();
const stopServer = await start(
  [server, "--bind", "127.0.0.1", "--port", port, "--save", ""],
  "Ready to accept",
);
const queue = ["--queue", `redis://127.0.0.1:${port}`];

async function measure(workers) {
  const command = [process.execPath, cliPath, "worker", ...queue, "--concurrency", slots];
  const stops = await Promise.all(Array.from({ length: workers }, () => start(command, "Waiting for work")));
  provider.arrivals = [];
  const how = workers > 0 ? queue : ["--concurrency", 4 * slots];
  const { seconds } = await runCli([...evalArguments("demo", provider), "--no-cache", ...how], dir);
  await Promise.all(stops.map((stop) => stop()));
  if (provider.arrivals.length !== rollouts) throw new Error("A rollout was lost or repeated.");
  // From the first request to the last answer, which leaves out starting up and writing the report.
  const busySeconds = (provider.arrivals.at(-1) - provider.arrivals[0] + latencyMs) / 1000;
  return { seconds, rate: rollouts / busySeconds };
}

const setups = { "1 worker": 1, "4 workers": 4, "in-process, 16 at once": 0 };
const times = {};
for (let round = 0; round < rounds; round++)
  for (const [name, workers] of Object.entries(setups))
    times[name] = [...(times[name] ?? []), await measure(workers)];
await stopServer();

const middle = (name, key) => median(times[name].map((sample) => sample[key]));
const rounded = (value) => Number(value.toFixed(2));
const rows = Object.keys(setups).map((name) => [
  name,
  {
    "rollouts a second": rounded(middle(name, "rate")),
    "times one worker": rounded(middle(name, "rate") / middle("1 worker", "rate")),
    "whole command (s)": rounded(middle(name, "seconds")),
    "its speed-up": rounded(middle("1 worker", "seconds") / middle(name, "seconds")),
  },
]);
console.log(
  `Scripted server, ${rollouts} rollouts of ${latencyMs} ms, ${slots} slots a worker, medians of ${rounds}`,
);
console.table(Object.fromEntries(rows));
