import { posix } from "node:path";
import {
  type Check,
  CoachError,
  checkSchema,
  clip,
  type FileTree,
  oneLine,
  parseJsonInput,
  type Skill,
  type Task,
  type TreeFile,
  taskKinds,
} from "@skills-coach/core";
import { decode, wholeTree } from "@skills-coach/skill-files";
import { z } from "zod";

const sentence = z.union([
  z.string(),
  z.object({ text: z.string() }).transform(({ text }) => text),
  z.object({ description: z.string() }).transform(({ description }) => description),
]);
const sentences = z.union([z.array(sentence), z.string().transform((text) => [text])]).default([]);

/** skill-creator's case, with `checks` added. Its sentences go to the judge. */
const caseSchema = z.object({
  id: z.union([z.string(), z.number()]).optional(),
  name: z.string().optional(),
  kind: z.enum(taskKinds).default("standard"),
  prompt: z.string().trim().min(1),
  files: z.array(z.string()).default([]),
  checks: z.array(checkSchema).default([]),
  expectations: sentences,
  assertions: sentences,
  expected_behavior: sentences,
  expected_artifacts: sentences,
  expected_output: z.string().optional(),
});

const fileSchema = z.preprocess(
  (value) => (Array.isArray(value) ? { evals: value } : value),
  z.object({ evals: z.array(caseSchema) }),
);

/** A file from under `evals/files/` keeps the rest of its path; any other keeps its name. */
function inputFiles(skill: Skill, paths: string[], where: string): FileTree {
  const tree = wholeTree(skill);
  const files = new Map<string, TreeFile>();
  for (const written of paths) {
    const path = posix.normalize(written.replaceAll("\\", "/")).replace(/\/$/, "");
    const matches = [...tree].filter(([file]) =>
      [path, `evals/${path}`].some((form) => `${file}/`.startsWith(`${form}/`)),
    );
    if (matches.length === 0)
      throw new CoachError("input", `${where}: the file ${written} is not in the skill.`);
    for (const [file, content] of matches) {
      if (/^evals\/evals\.json$/i.test(file)) continue;
      const name =
        /^evals\/files\/(.+)/.exec(file)?.[1] ?? file.slice(file.lastIndexOf(posix.basename(path)));
      files.set(name, content);
    }
  }
  return files;
}

/** The cases of `evals/evals.json` as tasks, and a notice for each case that can't be scored. */
export function readEvals(skill: Skill): { tasks: Task[]; notices: string[] } {
  const [path, file] = [...skill.evals].find(([name]) => name.toLowerCase() === "evals/evals.json") ?? [];
  const tasks: Task[] = [];
  const notices: string[] = [];
  if (!file) return { tasks, notices };

  const { evals } = parseJsonInput(fileSchema, decode(file.content), `${skill.folder}/${path}`);
  for (const [index, item] of evals.entries()) {
    const id = String(item.id ?? index + 1);
    const where = `${skill.folder}/${path}, case ${id}`;
    const criteria = [
      ...item.expectations,
      ...item.assertions,
      ...item.expected_behavior,
      ...item.expected_artifacts,
    ];
    if (criteria.length + item.checks.length === 0 && item.expected_output) {
      criteria.push(`The result fits this description: ${item.expected_output}`);
    }
    const checks = [...item.checks, ...criteria.map((criterion): Check => ({ type: "judge", criterion }))];
    if (checks.length === 0 || item.prompt.startsWith("[TODO")) {
      notices.push(`${where} is left out: it ${checks.length === 0 ? "has no checks" : "is a placeholder"}.`);
      continue;
    }
    const files = inputFiles(skill, item.files, where);
    const title = item.name ?? clip(oneLine(item.prompt), 70);
    // The prompt has to name the files by where they now are.
    const prompt = item.prompt.replaceAll("evals/files/", "");
    tasks.push({ id, title, kind: item.kind, origin: "author", prompt, files, checks });
  }
  return { tasks, notices };
}
