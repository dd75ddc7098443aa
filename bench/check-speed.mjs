// Times `check` on 2,000 public skills beside skill-check and beside reading the files, and on one skill beside Node's
// own start-up. Real files; no model takes part. Usage: node bench/check-speed.mjs [FOLDER...]
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, lstatSync, mkdtempSync, rmSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { findSkills } from "../packages/skill-files/dist/index.js";
import { skillCollections } from "./public-skills.mjs";
import { cliPath, median, npmTools } from "./tools.mjs";

const peer = join(npmTools("skill-check", ["skill-check@1.2.0"]), ".bin/skill-check");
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

function time(args) {
  const started = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, {
    cwd,
    env: { PATH: process.env.PATH, HOME: cwd },
    stdio: ["ignore", "ignore", "pipe"],
  });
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

const readAll = `for (const file of fs.readdirSync("skills", { recursive: true, withFileTypes: true }))
  if (file.isFile()) fs.readFileSync(path.join(file.parentPath, file.name))`;
const check = [cliPath, "check", "skills", "--json"];
const linting = {
  "skill-check": [peer, "check", "skills", "--no-security-scan", "--no-installs", "--format", "json"],
  "frontmatter and links, every Markdown file": [...check, "--only", "frontmatter,links"],
  "frontmatter alone": [...check, "--only", "frontmatter"],
  "reading every file": ["-e", readAll],
};
console.log(`${skills.length} public skills, no model`);
compare(linting, 7);
compare(
  { "skill-check": linting["skill-check"], "every rule": check, "reading every file": ["-e", readAll] },
  1,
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
