import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { cliPath } from "./tools.mjs";

// Each folder and each program is cleaned up by a listener of its own.
process.setMaxListeners(0);

/** A folder that is removed when the benchmark ends. */
export function scratchFolder() {
  const dir = mkdtempSync(join(tmpdir(), "skills-coach-bench-"));
  process.once("exit", () => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

/** A chat-completions server whose answers are about 1,000 characters long, and pass mostly with the skill. */
export async function startProvider(latencyMs) {
  const provider = { arrivals: [] };
  const server = createServer(async (incoming, outgoing) => {
    const { messages } = JSON.parse(await text(incoming));
    provider.arrivals.push(performance.now());
    const passes =
      Number(/\d+/.exec(messages[1].content)) % 10 < (messages[0].content.includes("DONE") ? 8 : 4);
    const content = `${"A sentence of the answer. ".repeat(38)}${passes ? "DONE" : ""}`;
    const reply = {
      choices: [{ message: { content } }],
      usage: { prompt_tokens: 500, completion_tokens: 250 },
    };
    const answer = () =>
      outgoing.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(reply));
    if (latencyMs) setTimeout(answer, latencyMs);
    else answer();
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return Object.assign(provider, { url: `http://127.0.0.1:${server.address().port}/v1` });
}

export function writeSkill(dir, cases) {
  mkdirSync(join(dir, "evals"), { recursive: true });
  writeFileSync(join(dir, "SKILL.md"), `---\ndescription: Replies.\n---\n${"End with DONE.\n".repeat(100)}`);
  const evals = Array.from({ length: cases }, (_, id) => ({
    id,
    prompt: `Case ${id}`,
    checks: [{ type: "contains", value: "DONE" }],
  }));
  writeFileSync(join(dir, "evals/evals.json"), JSON.stringify({ evals }));
}

export const evalArguments = (path, { url }) =>
  `eval ${path} --agent chat --model local/m --base-url ${url} --trials 1 --json`.split(" ");

const reportUsage = join(scratchFolder(), "report-usage.cjs");
writeFileSync(
  reportUsage,
  `process.on("exit", () => require("fs").writeSync(3, JSON.stringify(process.resourceUsage())))`,
);

/** Runs the CLI, and gives its output, its time and its peak memory. */
export async function runCli(args, cwd) {
  const started = performance.now();
  const child = spawn(process.execPath, ["--require", reportUsage, cliPath, ...args], {
    cwd,
    env: { PATH: process.env.PATH, HOME: cwd },
    stdio: ["ignore", "pipe", "pipe", "pipe"],
  });
  const [stdout, stderr, usage, [code]] = await Promise.all([
    ...child.stdio.slice(1).map((stream) => text(stream)),
    once(child, "exit"),
  ]);
  if (code !== 0) throw new Error(`It exited with ${code}: ${stderr}`);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(usage);
  const seconds = (performance.now() - started) / 1000;
  return { stdout, seconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024 };
}
