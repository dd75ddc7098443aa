// Runs `coach` with no model on public skills, and lists what there is to read by eye. Real files and commands.
//   node bench/repairs.mjs --commands [--install] [FOLDER...]  how many documented commands run to their end
//   node bench/repairs.mjs [FOLDER...]                         every repair that is called proven
import { createHash } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, join, relative } from "node:path";
import { detectCapabilities } from "../packages/capability-detector/dist/index.js";
import { clip, oneLine, range } from "../packages/core/dist/index.js";
import { findSkills, openSkill, surroundingsOf } from "../packages/skill-files/dist/index.js";
import { findDefects } from "../packages/skill-reviewer/dist/index.js";
import { coach, loadConfig } from "../packages/workflows/dist/index.js";
import { skillCollections, unseenCollections } from "./public-skills.mjs";

const measuresCommands = process.argv.includes("--commands");
const installs = process.argv.includes("--install");
const skillsEach = Number(process.argv.find((flag) => flag.startsWith("--each="))?.slice(7) ?? 10);

/** The first skills of a collection that qualify, in the order of their paths' hashes. */
async function draw(collection) {
  const rank = ({ path }) => createHash("sha256").update(relative(collection, path)).digest("hex");
  const drawn = [];
  for (const { path } of findSkills([collection]).sort((a, b) => (rank(a) < rank(b) ? -1 : 1))) {
    if (drawn.length === skillsEach) break;
    try {
      const skill = openSkill(path);
      const capabilities = await detectCapabilities(skill, { tests: false });
      const commands = capabilities.commands.filter(({ script }) => script);
      const qualifies = measuresCommands
        ? commands.length > 0
        : findDefects({ skill, capabilities, ...surroundingsOf(skill.dir) }).findings.some(
            // Only these can end as proven.
            ({ edits, mechanical, commands }) => edits.length > 0 && (mechanical || commands.length > 0),
          );
      if (qualifies) drawn.push({ path, documented: commands.length });
    } catch (error) {
      console.log(`UNREAD ${path}: ${error.message}`);
    }
  }
  return drawn;
}

async function coached(path) {
  const home = mkdtempSync(join(tmpdir(), "repairs-"));
  const overrides = {
    "output.runs_directory": join(home, "runs"),
    "execution.auto_install_deps": installs,
    "task_generation.probe_boundaries": false,
  };
  // An installer has to find its registry.
  const registry = Object.entries(process.env).filter(([name]) => /^(PIP_|NODE_EXTRA_CA_CERTS)/.test(name));
  registry.push(["npm_config_userconfig", join(homedir(), ".npmrc")]);
  const env = { PATH: process.env.PATH, HOME: home, ...Object.fromEntries(installs ? registry : []) };
  try {
    return await coach({ path, config: loadConfig({ overrides }), env });
  } catch (error) {
    console.log(`REFUSED ${path}: ${error.message}`);
  } finally {
    rmSync(home, { recursive: true });
  }
}

/** How a passing command's output starts and ends, to see that it did its work. */
const gist = ({ answer, stderr }) => clip(oneLine(`${answer} ${stderr}`), 160);

function tell(row, { path, documented }, { exact = [], repairs = [] } = {}) {
  row.skills++;
  row.documented += documented;
  console.log(`# ${path}`);
  for (const { title, baseline } of exact.filter(({ source }) => source === "command")) {
    row[baseline.status]++;
    if (measuresCommands)
      console.log(
        `${baseline.status.toUpperCase()} ${title} :: ${baseline.detail || gist(baseline.rollout)}`,
      );
  }
  row.suggested += repairs.filter(({ suggested }) => suggested).length;
  for (const { problem, evidence, diff } of repairs.filter(({ proven }) => proven)) {
    row.proven++;
    if (!measuresCommands) console.log(`PROVEN ${problem} ${evidence}\n${diff}`);
  }
}

const rows = {};
for (const collection of skillCollections(unseenCollections)) {
  const row = { skills: 0, documented: 0, passed: 0, failed: 0, blocked: 0, proven: 0, suggested: 0 };
  rows[basename(collection)] = row;
  const waiting = await draw(collection);
  // Many commands only wait for a network, so a few skills run side by side.
  await Promise.all(
    range(4).map(async () => {
      for (let skill = waiting.shift(); skill; skill = waiting.shift())
        tell(row, skill, await coached(skill.path));
    }),
  );
}
const total = {};
for (const [key, value] of Object.values(rows).flatMap(Object.entries))
  total[key] = (total[key] ?? 0) + value;
console.table({ ...rows, total });
