import { posix } from "node:path";
import { type FileTree, isCoachError, type Skill } from "@skills-coach/core";
import { wholeTree } from "@skills-coach/skill-files";
import { readEvalsJson } from "./formats/evals-json.js";
import { readPluginCase } from "./formats/plugin-eval.js";
import { readSkillUp } from "./formats/skill-up.js";
import { readSkillgrade } from "./formats/skillgrade.js";
import { readTriggers } from "./formats/triggers.js";
import { readWaza } from "./formats/waza.js";
import { createReader, type Reader, type Suite } from "./suite.js";

export interface EvalSource {
  /** How messages name the folder. */
  label: string;
  /** Every file that a case may refer to, and those among them that may hold cases. */
  tree: FileTree;
  candidates: readonly string[];
}

export function evalsOf(skill: Skill): EvalSource {
  return { label: skill.folder, tree: wholeTree(skill), candidates: [...skill.evals.keys()] };
}

type Shape = Record<string, unknown> & { first: Record<string, unknown> };
type Format = [
  name: string,
  fits: (shape: Shape) => unknown,
  read?: (reader: Reader, file: string, data: unknown) => void,
];

/** File names collide between tools, so a format is told by its shape. One with no reader is only named. */
const formats: Format[] = [
  [
    "trigger set",
    (data) => "should_trigger" in data.first || data.should_trigger || data.should_trigger_prompts,
    readTriggers,
  ],
  [
    "evals.json",
    (data) =>
      Array.isArray(data.evals) ||
      (Array.isArray(data.list) && (data.list.length === 0 || "prompt" in data.first)),
    readEvalsJson,
  ],
  [
    "skillgrade",
    (data) => Array.isArray(data.tasks) && "instruction" in Object(data.tasks[0]),
    readSkillgrade,
  ],
  ["waza", (data) => data.skill && Array.isArray(data.tasks), readWaza],
  ["skill-up", (data) => Array.isArray(Object(data.cases).files), readSkillUp],
  ["the format of dotnet/skills", (data) => data.scenarios],
  ["Tessl's format", (data) => data.checklist],
];

const notCases = /(^|\/)(files|fixtures?|graders|runs|results|solutions?)\/|\.schema\.json$/i;

function readFile(reader: Reader, file: string): string | undefined {
  if (/(^|\/)task\.toml$/.test(file)) return "it is a Harbor task, which needs its container";
  if (/(^|\/)(benchmark|grading|timing)\.json$/.test(file)) return "it holds results, not cases";
  const data = reader.data(file);
  const list: unknown = Array.isArray(data) ? data : Object(data).evals;
  const shape = {
    ...(Array.isArray(data) ? { list } : Object(data)),
    first: Object(Array.isArray(list) ? list[0] : undefined),
  };
  const [format, , read] = formats.find(([, fits]) => fits(shape)) ?? [];
  if (!format) return "its shape is none that Skills Coach knows";
  if (!read) return `it holds ${format}, which Skills Coach does not read`;
  read(reader, file, data);
  reader.suite.formats.push({ file, format });
}

/** A case whose only check is that the skill loads would pass with the skill and fail without, whatever the skill says. */
function separateTriggers(suite: Suite): void {
  suite.cases = suite.cases.filter(({ task, problems }) => {
    if (task.checks.length === 0 && problems.length === 0)
      problems.push({ about: "checks", message: "it has no checks" });
    if (problems.length > 0 || task.checks.some(({ type }) => type !== "skill_loaded")) return true;
    suite.triggers.push({ id: task.id, prompt: task.prompt, shouldTrigger: true });
    suite.notices.push(`${task.id} only checks that the skill loads, so it counts as a trigger case.`);
    return false;
  });
}

/** Reads cases and trigger cases in every format that is known, and names whatever it can't run. */
export function readEvals({ label, tree, candidates }: EvalSource): Suite {
  const reader = createReader(tree, label);
  const { suite } = reader;
  const files = candidates.filter((file) => !notCases.test(file));
  const isPluginFile = (file: string) => /(^|\/)(case\.yaml|prompt\.md)$/i.test(file);
  for (const dir of new Set(files.filter(isPluginFile).map((file) => posix.dirname(file))))
    readPluginCase(reader, dir);

  // A suite's main file comes before the files that it refers to, which are then not read by themselves.
  const isMain = (file: string) => /(eval|trigger)[^/]*$/i.test(file);
  const data = files.filter((file) => /\.(json|ya?ml)$|task\.toml$/i.test(file) && !isPluginFile(file));
  for (const file of data.sort((a, b) => Number(isMain(b)) - Number(isMain(a)))) {
    if (reader.used.has(file)) continue;
    try {
      const reason = readFile(reader, file);
      if (reason) suite.unread.push({ file, reason });
    } catch (error) {
      if (isMain(file) || !isCoachError(error)) throw error;
      suite.unread.push({ file, reason: error.message });
    }
  }
  separateTriggers(suite);
  return suite;
}
