// Holds the detector against the --help of each script in public skills. With --coach, it also coaches every skill with
// no model, which takes hours. Real files. Usage: node bench/collection.mjs [--coach] [FOLDER...]
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { detectCapabilities } from "../packages/capability-detector/dist/index.js";
import { inWorkspace, openSandbox } from "../packages/sandbox/dist/index.js";
import { findSkills, hashTree, readSkill, readTree, textOf } from "../packages/skill-files/dist/index.js";
import { coach, loadConfig } from "../packages/workflows/dist/index.js";
import { skillCollections } from "./public-skills.mjs";

const skills = findSkills(skillCollections()).filter(({ dir }) => !existsSync(join(dir, ".git")));
const standardLibrary = execFileSync("python3", ["-c", "import sys; print(*sys.stdlib_module_names)"])
  .toString()
  .split(/\s/);
const runsDir = mkdtempSync(join(tmpdir(), "collection-"));
const config = loadConfig({ overrides: { model: "none", "output.runs_directory": runsDir } });
const sandbox = await openSandbox();
const totals = {};

function add(name, amount = 1) {
  totals[name] = (totals[name] ?? 0) + amount;
}

function flagsOf({ parameters, subcommands }) {
  return [...parameters.flatMap(({ flags }) => flags), ...subcommands.flatMap(flagsOf)];
}

/** The flags in the option lists of --help, subcommands included. Null if it does not run. */
async function shownFlags(command, workspace, above = []) {
  const { exitCode, stdout } = await sandbox.run({
    command: `${command} --help`,
    workspace,
    timeoutMs: 10_000,
  });
  if (exitCode !== 0 || !/^usage:/im.test(stdout)) return null;
  // Some scripts answer a subcommand's --help with their own, which would lead on for ever.
  if (above.includes(stdout) || above.length > 2) return [];
  const entries = [...stdout.matchAll(/^ {2}(-\S.*?)(?: {2}|$)/gm)].map(([, entry]) => entry);
  const flags = entries.flatMap((entry) => entry.match(/(?<=^|, )--?[A-Za-z][\w-]*/g) ?? []);
  for (const name of /\{([\w,-]+)\}\s+\.\.\./.exec(stdout)?.[1].split(",") ?? []) {
    flags.push(...((await shownFlags(`${command} ${name}`, workspace, [...above, stdout])) ?? []));
  }
  return flags.filter((flag) => flag !== "-h" && flag !== "--help");
}

async function measureDetector(dir) {
  const skill = readSkill(dir);
  const { scripts } = await detectCapabilities(skill);
  add(
    "script files",
    [...readTree(dir).files.keys()].filter((path) => /\.(py|sh|[cm]?[jt]s)$/.test(path)).length,
  );
  add("scripts detected", scripts.length);
  const imported = scripts
    .filter(({ language }) => language === "python")
    .flatMap(({ dependencies }) => dependencies);
  add(
    "standard-library dependencies",
    imported.filter(({ module }) => standardLibrary.includes(module)).length,
  );
  // Any other script would ignore --help and do its work, until the time is up.
  const mayHelp = ({ role, path }) =>
    role !== "test" && /argparse|click|typer|commander|yargs|--help/.test(textOf(skill.files, path));
  if (!scripts.some(mayHelp)) return;
  await inWorkspace(skill.files, async (workspace) => {
    for (const script of scripts.filter(mayHelp)) {
      const launcher = { python: "python3", shell: "bash" }[script.language] ?? "node";
      const shown = await shownFlags(`${launcher} ${script.path}`, workspace);
      if (!shown) continue;
      const missed = shown.filter((flag) => !flagsOf(script).includes(flag));
      if (missed.length > 0) console.log(`missed in ${join(dir, script.path)}: ${missed.join(" ")}`);
      add("scripts whose --help runs");
      add("flags shown", shown.length);
      add("flags detected", shown.length - missed.length);
    }
  });
}

async function measureCoach(dir) {
  const before = hashTree(readTree(dir).files);
  const { verdict, exact, repairs, failures } = await coach({ path: dir, config });
  add(`verdict: ${verdict}`);
  add("originals changed", Number(hashTree(readTree(dir).files) !== before));
  for (const { source, baseline } of exact) add(`${source}: ${baseline.status}`);
  add("defects found", failures.baseline.filter(({ category }) => category !== "cannot_run_here").length);
  for (const { proven, problem, change } of repairs) {
    add(proven ? "repairs proven" : "repairs turned down");
    console.log(`${proven ? "repaired" : "turned down"} in ${basename(dir)}: ${problem} ${change}`);
  }
}

const waiting = skills.values();
async function work() {
  for (const { dir } of waiting) {
    add("skills");
    await measureDetector(dir);
    if (process.argv.includes("--coach")) await measureCoach(dir);
  }
}
await Promise.all([work(), work(), work()]);
rmSync(runsDir, { recursive: true });
console.table(Object.fromEntries(Object.entries(totals).sort()));
console.log(
  `Flags detected: ${((100 * totals["flags detected"]) / totals["flags shown"]).toFixed(1)}%. Public skills, no model.`,
);
