// Our optimizer, GEPA and pasted examples on a real model behind a local chat-completions server.
// Usage: node bench/optimizers/real.mjs BASE_URL --model NAME [--only METHOD]... [--family NAME]... [--seed N]...
//          [--again] [--rows FILE] [--table]
// Each finished run adds a row to results/real.jsonl, and is not run again without --again. --table runs nothing.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { mean } from "../../packages/core/dist/index.js";
import { connectModel } from "../../packages/models/dist/index.js";
import { root } from "../tools.mjs";
import { createArena } from "./arena.mjs";
import { familyNames, loadFamily } from "./families.mjs";
import { ours } from "./ours.mjs";
import { realTable } from "./real-table.mjs";
import { realWorld, solveWith } from "./real-world.mjs";
import { endPython, gepa, pastedExamples } from "./rivals.mjs";
import { appendRow, readRows } from "./rows.mjs";

const version = 1;
const budget = 100;

/** `temperature` is for training rollouts. Ours has the product's default. GEPA compares single scores, so 0 suits it. */
const methods = {
  pasted: { temperature: 0, run: pastedExamples },
  gepa: {
    temperature: 0,
    run: gepa({ minibatch: 6, validation: 10, selection: "current_best", words: 250 }),
  },
  ours: { temperature: 0.7, run: (arena, seed) => ours(arena, seed, { gate: false }) },
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    model: { type: "string" },
    only: { type: "string", multiple: true, default: Object.keys(methods) },
    family: { type: "string", multiple: true, default: familyNames },
    seed: { type: "string", multiple: true, default: ["1", "2", "3"] },
    rows: { type: "string", default: join(import.meta.dirname, "results/real.jsonl") },
    again: { type: "boolean" },
    table: { type: "boolean" },
  },
});
if (!values.model)
  throw new Error("Name the model that the server runs with --model. Rows are kept under that name.");
if (!values.table && !positionals[0])
  throw new Error("Give the server's address, such as http://127.0.0.1:8080/v1.");
const unknown = values.only.find((method) => !methods[method]);
if (unknown)
  throw new Error(`There is no method "${unknown}". There are: ${Object.keys(methods).join(", ")}.`);

const rows = () => readRows(values.rows, version).filter((row) => row.model === values.model);
const findRow = (family, method, seed) =>
  rows().find((row) => row.family === family && row.method === method && row.seed === seed);
const git = (...args) => execFileSync("git", args, { cwd: root, encoding: "utf8" }).trim();

function currentCommit() {
  const isEdited = git("status", "--porcelain", "packages") !== "";
  return `${git("rev-parse", "--short", "HEAD")}${isEdited ? "-edited" : ""}`;
}

async function scoreHeldOut(model, family, skill) {
  const scores = [];
  for (const task of family.heldOut) scores.push((await solveWith(model, 0, skill, task)).score);
  return { final: Number(mean(scores).toFixed(4)), scores: scores.map((score) => Number(score.toFixed(3))) };
}

async function startOf(model, name, family) {
  if (!findRow(name, "start")) {
    const scored = await scoreHeldOut(model, family, family.skill);
    appendRow(values.rows, version, { model: values.model, family: name, method: "start", ...scored });
  }
  const { final, scores } = findRow(name, "start");
  return { final, scores };
}

/** The text may quote the data set, so it stays out of the rows. */
function keepSkill(file, skill) {
  mkdirSync(join(root, ".tools/skills"), { recursive: true });
  writeFileSync(join(root, ".tools/skills", file), skill);
}

async function play(model, name, method, seed) {
  const family = await loadFamily(name);
  const start = await startOf(model, name, family);
  const commit = method === "ours" ? currentCommit() : undefined;
  const { temperature, run } = methods[method];
  const arena = createArena(realWorld(family, seed, model, temperature), budget, model);
  const began = performance.now();
  await run(arena, seed);
  const minutes = Number(((performance.now() - began) / 60_000).toFixed(1));
  const { skill } = arena.checkpoints.at(-1);
  keepSkill(`${name}-${method}-${seed}.md`, skill);
  const { final, scores } = skill.trim() === family.skill ? start : await scoreHeldOut(model, family, skill);
  const { rollouts, reflections, cutOff, tokens } = arena.spent;
  appendRow(values.rows, version, {
    model: values.model,
    family: name,
    method,
    seed,
    commit,
    start: start.final,
    final,
    rollouts,
    reflections,
    cutOff,
    tokens,
    minutes,
    scores,
  });
  console.log(`${name}, ${method}, seed ${seed}: ${start.final} to ${final}`);
}

if (!values.table) {
  const model = await connectModel(`local/${values.model}`, {
    baseUrl: positionals[0],
    env: {},
    timeoutMs: 3_600_000,
  });
  for (const seed of values.seed.map(Number)) {
    for (const family of values.family) {
      for (const method of values.only) {
        if (values.again || !findRow(family, method, seed)) await play(model, family, method, seed);
      }
    }
  }
  endPython();
}
console.log(
  `Real model: ${values.model}. Gains are held-out points with 95% intervals; costs are the search's.`,
);
console.table(realTable(rows()));
