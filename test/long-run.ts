import { createHash } from "node:crypto";
import { join } from "node:path";
import { range } from "@skills-coach/core";
import { anIdea, scriptedServer, skillFolder, tempFolder } from "@skills-coach/testkit";
import { cli } from "./run-cli.js";

/** With TEST_THOROUGH=1, the tests that draw random moments and faults draw many more. */
export const isThorough = Boolean(process.env.TEST_THOROUGH);

const lesson = "End every answer with the word over.";
const hashOf = (text) => createHash("sha256").update(text).digest("hex");

/**
 * A model in all its parts, whose reply depends on the request alone: it writes tasks, reflects, judges, and as
 * the agent loads the skill and writes a file. It does better with the lesson, but not on every task.
 */
function script({ outputFields, system, user, toolResults, body }) {
  const draft = (index) => ({
    request: `job${hashOf(user + index).slice(0, 6)} item${hashOf(user + index).slice(6, 12)}`,
    input_files: [],
    answer: "over",
    wrong_answer: "no",
    solution: { answer: "over" },
    wrong_solution: { answer: "no" },
    checks: [{ type: "contains", path: null, value: "over" }],
  });
  if (outputFields.includes("tasks"))
    return { json: { tasks: range(user.split("in this order:")[1].split("\n- ").length - 1).map(draft) } };
  if (outputFields.includes("edits")) return { json: { change: "None.", edits: [] } };
  if (outputFields.includes("rulings"))
    return { json: { rulings: [{ evidence: "So.", met: hashOf(user) > "4" }] } };
  if (outputFields.includes("lessons"))
    return {
      json: { lessons: [anIdea(lesson)] },
    };
  if (body.tools && toolResults.length === 0)
    return { tool: { name: "load_skill", input: { name: "demo" } } };
  if (body.tools && toolResults.length === 1)
    return { tool: { name: "write_file", input: { path: "out.txt", content: user } } };
  const isTaught = (toolResults[0] ?? system).includes(lesson);
  return { text: hashOf(user) > (isTaught ? "2" : "c") ? "over" : "no" };
}

function casesOf(amount) {
  const checks = [{ type: "contains", value: "over" }];
  const evals = range(amount).map((id) => ({
    ...{ id, prompt: `case${id} about${id}`, checks },
    expectations: id % 2 ? ["It is polite."] : [],
  }));
  return JSON.stringify({ evals });
}

/** What must be the same however a run got to its end. */
export function essentials({ verdict, baseline, candidate, cases, gate, changes, errors }) {
  return { verdict, scores: [baseline.score, candidate.score], cases: cases ?? gate?.tasks, changes, errors };
}

/** A skill, a scripted provider and the command that runs one on the other. `interfere` may replace any reply. */
export async function longRun(command, { agent = "chat", model = "local/m", cases = 12 } = {}) {
  const provider = { interfere: () => undefined };
  const server = await scriptedServer((request) => ({ ...script(request), ...provider.interfere(request) }));
  const skill = skillFolder(command === "eval" ? lesson : "Answer briefly. See [more](gone.md).", {
    "evals/evals.json": casesOf(cases),
  });
  const args = [command, skill, "--model", model, "--agent", agent, "--json"];
  const start = (dir, ...more) => cli(dir, [...args, ...more], server.env);
  async function run(dir, ...more) {
    const before = server.requests.length;
    const { stdout, stderr, exitCode } = await start(dir, ...more);
    return { ...JSON.parse(stdout), stderr, exitCode, requests: server.requests.length - before };
  }
  const unbroken = (...more) => run(tempFolder(), ...more);
  return { provider, server, skill, args, start, run, unbroken, skillFile: join(skill, "SKILL.md") };
}
