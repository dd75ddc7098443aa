// Times `check` on 2,000 public skills beside skill-check and agnix, and on one skill beside Node's own start-up.
// Real files; no model takes part. Usage: node bench/check-speed.mjs [FOLDER...]
import { spawnSync } from "node:child_process";
import { appendFileSync, cpSync, existsSync, lstatSync, mkdtempSync, rmSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { findSkills } from "../packages/skill-files/dist/index.js";
import { skillCollections } from "./public-skills.mjs";
import { cliPath, median, npmTools, pythonTools } from "./tools.mjs";

const peer = join(npmTools("skill-check", ["skill-check@1.2.0"]), ".bin/skill-check");
const agnix = join(pythonTools("agnix", ["agnix==0.59.3"]), "agnix");
const isPlain = (dir) =>
  !existsSync(join(dir, ".git")) && lstatSync(join(dir, "SKILL.md"), { throwIfNoEntry: false })?.isFile();
const skills = findSkills(skillCollections())
  .filter(({ dir }) => isPlain(dir))
  .slice(0, 2000);

// Side by side and with no links, so that both tools find the same skills.
const cwd = mkdtempSync(join(tmpdir(), "check-speed-"));
const copyOf = (index) => join(cwd, "skills", `${index}`, basename(skills[index].dir));
for (const [index, { dir }] of skills.entries()) {
  const filter = (path) =>
    path === dir || !(lstatSync(path).isSymbolicLink() || existsSync(join(path, "SKILL.md")));
  cpSync(dir, copyOf(index), { recursive: true, filter });
}

/** A command is Node's arguments, or a function that prepares for one and gives it. */
function time(command) {
  const args = typeof command === "function" ? command() : command;
  const started = performance.now();
  const { status, stderr } = spawnSync(
    ...(args[0] === agnix ? [agnix, args.slice(1)] : [process.execPath, args]),
    {
      cwd,
      env: { PATH: process.env.PATH, HOME: cwd },
      stdio: ["ignore", "ignore", "pipe"],
    },
  );
  if (status !== 0 && status !== 1) throw new Error(`${args.join(" ")}: ${stderr}`);
  return performance.now() - started;
}

/** Medians of alternating rounds, each also as a multiple of the first command's. */
function compare(commands, rounds) {
  const times = Array.from({ length: rounds }, () => Object.values(commands).map(time));
  const medians = Object.keys(commands).map((name, index) => [
    name,
    median(times.map((round) => round[index])),
  ]);
  const row = (ms) => ({ ms: Math.round(ms), ratio: Number((ms / medians[0][1]).toFixed(2)) });
  console.table(Object.fromEntries(medians.map(([name, ms]) => [name, row(ms)])));
}

const check = [cliPath, "check", "skills", "--json"];
let edited = 0;
console.log(`${skills.length} public skills, every rule`);
// The cache leaves out files that are only just written.
await setTimeout(2500);
compare(
  {
    "skill-check": [peer, "check", "skills", "--no-security-scan", "--no-installs", "--format", "json"],
    agnix: [agnix, "--format", "json", "skills"],
    "first run": () => {
      rmSync(join(cwd, ".cache"), { recursive: true, force: true });
      return check;
    },
    "rerun after one skill changed": () => {
      edited += 397;
      appendFileSync(join(copyOf(edited % skills.length), "SKILL.md"), "\nOne more line.\n");
      return check;
    },
  },
  5,
);

const named = (name) =>
  copyOf(skills.findIndex(({ dir }) => /anthropics/.test(dir) && basename(dir) === name));
console.log("One skill of anthropics/skills, every rule");
compare(
  {
    "node -e 0": ["-e", "0"],
    "internal-comms (no script)": [cliPath, "check", named("internal-comms")],
    "webapp-testing (4 Python files)": [cliPath, "check", named("webapp-testing")],
    "skill-check on webapp-testing": [
      peer,
      "check",
      named("webapp-testing"),
      "--no-security-scan",
      "--no-installs",
    ],
  },
  21,
);
console.log(`Load average: ${loadavg()[0].toFixed(1)}`);
rmSync(cwd, { recursive: true });
