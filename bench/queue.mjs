// The throughput of one worker and of four, on rollouts that wait 500 ms for a scripted server.
// It needs valkey-server or redis-server on the PATH. Usage: node bench/queue.mjs [ROUNDS]
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { evalArguments, runCli, scratchFolder, startProvider, writeSkill } from "./scripted-eval.mjs";
import { cliPath, median } from "./tools.mjs";

const rounds = Number(process.argv[2] ?? 3);
const [slots, rollouts] = [4, 480];
const provider = await startProvider(500);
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
  const before = provider.requests;
  const how = workers > 0 ? queue : ["--concurrency", 4 * slots];
  const { seconds } = await runCli([...evalArguments("demo", provider), "--no-cache", ...how], dir);
  await Promise.all(stops.map((stop) => stop()));
  if (provider.requests - before !== rollouts) throw new Error("A rollout was lost or repeated.");
  return seconds;
}

const setups = { "1 worker": 1, "4 workers": 4, "in-process, 16 at once": 0 };
const times = {};
for (let round = 0; round < rounds; round++)
  for (const [name, workers] of Object.entries(setups))
    times[name] = [...(times[name] ?? []), await measure(workers)];
await stopServer();

const rows = Object.entries(times).map(([name, list]) => [
  name,
  {
    seconds: Number(median(list).toFixed(2)),
    "times one worker": Number((median(times["1 worker"]) / median(list)).toFixed(2)),
  },
]);
console.log(
  `Scripted server, ${rollouts} rollouts, ${slots} slots a worker, the whole command, medians of ${rounds}`,
);
console.table(Object.fromEntries(rows));
