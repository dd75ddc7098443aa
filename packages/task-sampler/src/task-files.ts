import { existsSync } from "node:fs";
import {
  type Check,
  CoachError,
  checkSchema,
  describeCheck,
  type FileTree,
  fenced,
  oneLine,
  parseInput,
  parseJsonInput,
  type Task,
  type TaskSet,
  type TreeFile,
  taskKinds,
  taskNeedsSchema,
  taskOrigins,
} from "@skills-coach/core";
import { decode, readFrontmatter, readTree, scanMarkdown, textTree } from "@skills-coach/skill-files";
import * as z from "zod";
import { nearDuplicatesAmong } from "./similarity.js";

const headerSchema = z.strictObject({
  version: z.literal(1).default(1),
  kind: z.enum(taskKinds).default("standard"),
  origin: z.enum(taskOrigins).default("author"),
  script: z.string().optional(),
  documentedAs: z.string().optional(),
  filled: z.boolean().optional(),
  ...taskNeedsSchema.shape,
});

/** Keeps an empty workspace alive in git. It is no part of the task. */
const keepFile = ".gitkeep";

function taskText(task: Task): string {
  const { title, prompt, command } = task;
  const header = Object.entries({ version: 1, ...task })
    .filter(([key]) => key in headerSchema.shape)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  const sections = [
    `---\n${header.join("\n")}\n---`,
    `# Task: ${oneLine(title)}`,
    "## Objective",
    fenced(prompt, "text"),
  ];
  if (command) sections.push("## Command to Execute", fenced(command, "bash"));
  return `${sections.join("\n\n")}\n`;
}

function speccheckText({ id, checks }: Task): string {
  const criteria = checks.map(
    (check, index) =>
      `- [ ] **Criterion ${index + 1}**: ${oneLine(describeCheck(check))}\n  - Verification: \`${JSON.stringify(check).replaceAll("`", "\\u0060")}\``,
  );
  const total = `Total Points: ${checks.length}\n\nPass Threshold: ${checks.length}/${checks.length} (100%)`;
  return `# SpecCheck: ${id}\n\nThe JSON after "Verification" is what runs.\n\n${criteria.join("\n")}\n\n${total}\n`;
}

/** Each task as task.md, speccheck.md and workspace/, in a folder named by its id. */
export function tasksToFiles(tasks: readonly Task[]): FileTree {
  const files = new Map<string, TreeFile>();
  for (const task of tasks) {
    const texts = textTree({ "task.md": taskText(task), "speccheck.md": speccheckText(task) });
    const workspace = task.files.size > 0 ? task.files : textTree({ [keepFile]: "" });
    for (const [path, file] of texts) files.set(`${task.id}/${path}`, file);
    for (const [path, file] of workspace) files.set(`${task.id}/workspace/${path}`, file);
    for (const [path, file] of task.checkFiles ?? []) files.set(`${task.id}/checks/${path}`, file);
  }
  return files;
}

/** A criterion whose verification is not JSON goes to the judge. */
function readChecks(text: string, where: string): Check[] {
  const criteria = text.split(/^[-*][^\S\n]+\[.\][^\S\n]+(?:\*\*Criterion\s\d+:?\*\*:?)?/im).slice(1);
  if (criteria.length === 0) throw new CoachError("input", `${where} has no line that starts with "- [ ]".`);
  return criteria.map((criterion, index) => {
    const json = /^[^\S\n]+[-*][^\S\n]+\**Verification[^\w{]*(\{.*)/im
      .exec(criterion)?.[1]
      ?.trimEnd()
      .replace(/`$/, "");
    const place = `${where}, criterion ${index + 1}`;
    if (json) return parseJsonInput(checkSchema, json, place);
    return parseInput(checkSchema, { type: "judge", criterion: criterion.split("\n")[0]?.trim() }, place);
  });
}

function readTask(id: string, tree: FileTree, dir: string): Task {
  const read = (name: string) => {
    const file = [...tree].find(([path]) => path.toLowerCase() === `${id}/${name}`.toLowerCase())?.[1];
    if (!file) throw new CoachError("input", `${dir}/${id} has no ${name}.`);
    return decode(file.content).trimStart();
  };
  const text = read("task.md");
  const where = `${dir}/${id}/task.md`;
  const { fields, error } = readFrontmatter(text);
  if (error) throw new CoachError("input", `${where}, line ${error.line}: ${error.message}.`);
  const { version: _, ...header } = parseInput(headerSchema, fields, where);
  const blockUnder = (heading: RegExp) =>
    scanMarkdown(text)
      .blocks.find((block) => heading.test(block.heading))
      ?.text.trim();
  const plainObjective = /^## Objective *\n([\s\S]*?)(?=^## |(?![\s\S]))/im.exec(text)?.[1]?.trim();
  const prompt = /^(```|~~~)/.test(plainObjective ?? "") ? blockUnder(/^objective$/i) : plainObjective;
  const command = blockUnder(/^command to execute$/i);
  if (!prompt) throw new CoachError("input", `${where} has no text under "## Objective".`);
  if (id.startsWith("commands/") !== Boolean(command)) {
    throw new CoachError(
      "input",
      `${where}: tasks under commands/, and only those, have a "## Command to Execute".`,
    );
  }
  function filesIn(folder: string): FileTree {
    const prefix = `${id}/${folder}/`;
    const found = [...tree].filter(([path]) => path.startsWith(prefix) && path !== prefix + keepFile);
    return new Map(found.map(([path, file]) => [path.slice(prefix.length), file]));
  }
  return {
    ...header,
    id,
    title: /^# (?:Task: *)?(.+)/m.exec(text)?.[1] ?? id,
    prompt,
    command,
    files: filesIn("workspace"),
    checkFiles: filesIn("checks").size > 0 ? filesIn("checks") : undefined,
    checks: readChecks(read("speccheck.md"), `${dir}/${id}/speccheck.md`),
  };
}

/** Reads back a folder that `tasksToFiles` wrote and a person may have corrected. */
export function readTasks(dir: string): TaskSet {
  if (!existsSync(dir)) throw new CoachError("input", `The tasks folder ${dir} does not exist.`);
  const { files } = readTree(dir);
  const split = (name: keyof TaskSet) => {
    const ids = [...files.keys()].flatMap((path) => new RegExp(`^${name}/[^/]+(?=/)`).exec(path)?.[0] ?? []);
    return [...new Set(ids)].map((id) => readTask(id, files, dir));
  };
  const tasks = { train: split("train"), test: split("test"), commands: split("commands") };
  if (Object.values(tasks).flat().length === 0) {
    throw new CoachError("input", `${dir} holds no tasks under train/, test/ or commands/.`);
  }
  const isNearDuplicate = nearDuplicatesAmong([...tasks.train, ...tasks.test]);
  for (const sealed of tasks.test) {
    const twin = tasks.train.find((task) => isNearDuplicate(task, sealed));
    if (twin)
      throw new CoachError(
        "input",
        `${dir}: ${sealed.id} nearly repeats ${twin.id}, so it would prove nothing. Change or remove one.`,
      );
  }
  return tasks;
}
