// Repeats the figures of docs/benchmarks.md, one benchmark after another. One that fails does not stop the rest.
// Usage: npm run bench -- [NAME...] [--model-url URL --model NAME]
import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { root } from "./tools.mjs";

const { values, positionals } = parseArgs({
  options: { "model-url": { type: "string" }, model: { type: "string", default: "" } },
  allowPositionals: true,
});
const node = (script, ...args) => [process.execPath, `bench/${script}.mjs`, ...args];
const tests = (filter) => [process.execPath, "node_modules/vitest/vitest.mjs", "run", filter];

/** The name, the label of its figures, and the command. */
const benchmarks = [
  ["startup", "no model", node("startup")],
  ["every-command", "scripted server", node("every-command")],
  ["check-speed", "public skills, no model", node("check-speed")],
  ["check-score", "public skills, no model", node("check-score")],
  ["check-hostile", "synthetic input, no model", node("check-hostile")],
  ["collection", "public skills, no model", node("collection")],
  ["eval-speed", "scripted server", node("eval-speed")],
  ["scale", "scripted server", node("scale")],
  ["queue", "scripted server", node("queue")],
  ["gate", "simulation", node("gate")],
  ["optimizers-rivals", "simulation", node("optimizers/simulate-rivals")],
  ["optimizers", "simulation", node("optimizers/simulate")],
  [
    "optimizers-real",
    "real model",
    values["model-url"] && node("optimizers/real", values["model-url"], "--model", values.model),
  ],
  ["retro", "logs from a scripted server", node("retro")],
  ["redactor", "real source, no model", node("redactor")],
  ["secrets", "made-up secrets", tests("test/secrets.test.ts")],
  ["self-qa", "simulation", node("self-qa")],
  ["auto-speed", "generated logs, no model", node("auto-speed")],
  ["auto-collection", "public skills, no model", node("auto-collection")],
];

const names = benchmarks.map(([name]) => name);
const unknown = positionals.find((name) => !names.includes(name));
if (unknown) {
  console.error(`There is no benchmark ${unknown}. There are: ${names.join(", ")}.`);
  process.exit(3);
}

const chosen = benchmarks.filter(([name]) => positionals.length === 0 || positionals.includes(name));
// Some slow steps keep their results, and a full run has to measure again.
if (positionals.length === 0) rmSync(join(root, ".tools/results"), { recursive: true, force: true });

const outcomes = chosen.map(([name, label, command]) => {
  console.log(`\n# ${name} (${label})\n`);
  if (!command) return { name, label, outcome: "not run: it needs --model-url" };
  const { status } = spawnSync(command[0], command.slice(1), { cwd: root, stdio: "inherit" });
  if (status !== 0) process.exitCode = 1;
  return { name, label, outcome: status === 0 ? "ran" : "failed" };
});
console.table(outcomes);
