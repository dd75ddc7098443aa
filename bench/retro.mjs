// `retro collect` against a plain readline and JSON.parse loop. Needs test/install-agents.sh and a built CLI.
// Usage: node bench/retro.mjs [megabytes...]   (default: 300 3000)
import { spawnSync } from "node:child_process";
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { recordSessions } from "./retro/record.mjs";
import { cliPath, median, remembered } from "./tools.mjs";

const recorded = await remembered("retro sessions", recordSessions);
const dir = mkdtempSync(join(tmpdir(), "retro-bench-"));
const [home, repo] = [join(dir, "home"), join(dir, "repo")];

let copies = 0;
/** A recorded log with ids of its own, as if it had run just now in the repository. */
function copyOf(harness) {
  const serial = (copies++).toString(16).padStart(6, "0");
  return recorded[harness]
    .replaceAll(recorded.project, repo)
    .replace(/(-[\da-f]{4}-[\da-f]{6})[\da-f]{6}/g, `$1${serial}`)
    .replace(/"timestamp":"[^"]+"/g, `"timestamp":"${new Date().toISOString()}"`);
}

const written = { bytes: 0, calls: 0, files: 0 };
function append(file, harness) {
  const log = copyOf(harness);
  appendFileSync(file, log);
  written.bytes += Buffer.byteLength(log);
  written.calls += recorded.calls;
}

/** Two Claude Code logs to one of Codex. Of each 300 MB, 50 are one log, which is the newest and so is sampled. */
function growTo(megabytes) {
  const folders = {
    claude: join(home, ".claude/projects/repo"),
    codex: join(home, ".codex/sessions/2027/01/01"),
  };
  for (const folder of Object.values(folders)) mkdirSync(folder, { recursive: true });
  while (written.bytes < megabytes * 1e6) {
    const end = written.bytes + 300e6;
    while (written.bytes < Math.min(end, megabytes * 1e6) - 50e6) {
      const harness = written.files % 3 === 2 ? "codex" : "claude";
      append(join(folders[harness], `rollout-${written.files++}.jsonl`), harness);
    }
    const long = join(folders.claude, `long-${written.files++}.jsonl`);
    for (const start = written.bytes; written.bytes < start + 50e6;) append(long, "claude");
  }
}

const reportUsage = `data:text/javascript,process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))`;
function timed(args) {
  const started = performance.now();
  const { stdout, stderr } = spawnSync(process.execPath, ["--import", reportUsage, ...args], {
    env: { HOME: home },
    encoding: "utf8",
  });
  const seconds = (performance.now() - started) / 1000;
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stderr);
  return {
    seconds,
    cpu: (userCPUTime + systemCPUTime) / 1e6,
    memory: maxRSS / 1000,
    calls: JSON.parse(stdout).totals.tool_calls,
  };
}

const programs = {
  "retro collect": [cliPath, "retro", "collect", "--repo", repo, "--out", join(dir, "out"), "--json"],
  "readline + JSON.parse": [fileURLToPath(import.meta.resolve("./retro/plain-loop.mjs")), home],
};

try {
  for (let number = 0; number < 10; number++) {
    mkdirSync(join(repo, `.claude/skills/skill-${number}`), { recursive: true });
    const text = `---\nname: skill-${number}\ndescription: Handles topic${number}. Use for reports on subject${number}.\n---\nDo it.\n`;
    writeFileSync(join(repo, `.claude/skills/skill-${number}/SKILL.md`), text);
  }
  console.log(
    `Copies of logs that the real CLIs wrote against a scripted server. Node ${process.versions.node}.`,
  );
  for (const megabytes of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [300, 3000]) {
    growTo(megabytes);
    const runs = Object.fromEntries(Object.keys(programs).map((name) => [name, []]));
    for (let round = 0; round < (megabytes > 1000 ? 3 : 7); round++) {
      // On gigabytes the peer is slow enough that once will do.
      const due = Object.entries(programs).slice(0, megabytes > 1000 && round > 0 ? 1 : 2);
      for (const [name, args] of due) runs[name].push(timed(args));
    }
    console.log(
      `\n${Math.round(written.bytes / 1e6)} MB in ${written.files} logs, with ${written.calls} tool calls; load ${loadavg()[0].toFixed(1)}`,
    );
    for (const [name, own] of Object.entries(runs)) {
      const middle = (field) => median(own.map((run) => run[field]));
      const memory = Math.round(Math.max(...own.map(({ memory }) => memory)));
      console.log(
        `${name.padEnd(22)} ${middle("seconds").toFixed(2)} s, ${middle("cpu").toFixed(2)} s of CPU, ${memory} MB, ${middle("calls")} calls`,
      );
      if (middle("calls") !== written.calls) process.exitCode = 1;
    }
  }
} finally {
  rmSync(dir, { recursive: true });
}
