// The time of `--help` and the installed size, beside Node's own start-up and the peers. No model takes part.
// Usage: node bench/startup.mjs [ROUNDS]
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { median, root } from "./tools.mjs";

const rounds = Number(process.argv[2] ?? 101);
const dir = mkdtempSync(join(tmpdir(), "startup-"));
const tarball = join(dir, "skills-coach.tgz");
execFileSync("npm", ["run", "--silent", "pnpm", "--", "--filter", "skills-coach", "pack", "--out", tarball], {
  cwd: root,
});

function install(name, source) {
  const prefix = join(dir, name);
  execFileSync("npm", ["install", "--prefix", prefix, "--ignore-scripts", "--loglevel=error", source]);
  const megabytes = Number.parseInt(execFileSync("du", ["-sk", join(prefix, "node_modules")]), 10) / 1024;
  return { name, args: [join(prefix, "node_modules/.bin", name), "--help"], megabytes, times: [] };
}

const tools = [
  { name: "node -e 0", args: ["-e", "0"], megabytes: 0, times: [] },
  install("skills-coach", tarball),
  install("agent-skills-eval", "agent-skills-eval@0.1.1"),
  install("skill-check", "skill-check@1.2.0"),
  install("skillgrade", "skillgrade@0.3.0"),
];

for (let round = 0; round < rounds; round++) {
  for (const { args, times } of tools) {
    const started = performance.now();
    execFileSync(process.execPath, args, { cwd: dir, env: { PATH: "/usr/bin:/bin", HOME: dir } });
    times.push(performance.now() - started);
  }
}

console.table(
  tools.map(({ name, times, megabytes }) => ({
    tool: name,
    "--help (ms)": Number(median(times).toFixed(1)),
    "times Node": Number((median(times) / median(tools[0].times)).toFixed(2)),
    "installed (MB)": Number(megabytes.toFixed(1)),
  })),
);
rmSync(dir, { recursive: true });
