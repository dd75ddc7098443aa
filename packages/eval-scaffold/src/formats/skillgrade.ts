import { posix } from "node:path";
import { parseInput, shellQuote } from "@skills-coach/core";
import * as z from "zod";
import type { Reader } from "../suite.js";

const weight = z.number().default(1);
const graderSchema = z.discriminatedUnion("type", [
  // A grader's `setup` installs packages, and the sandbox has no network.
  z.strictObject({ type: z.literal("deterministic"), run: z.string(), weight }),
  z.object({ type: z.literal("llm_rubric"), rubric: z.string(), weight }),
]);

const environment = z.object({
  timeout: z.number().optional(),
  docker: z.object({ setup: z.string().optional() }).optional(),
});
const suiteSchema = z.object({
  defaults: environment.optional(),
  tasks: z.array(
    environment.extend({
      name: z.string(),
      instruction: z.string(),
      workspace: z
        .array(
          z.union([
            z.string(),
            z.object({ src: z.string(), dest: z.string(), chmod: z.string().optional() }),
          ]),
        )
        .default([]),
      graders: z.array(z.looseObject({ type: z.string() })),
    }),
  ),
});

export function readSkillgrade(reader: Reader, file: string, data: unknown): void {
  const { defaults, tasks } = parseInput(suiteSchema, data, reader.where(file));
  const fileOrText = (value: string) =>
    (value.trim().includes("\n") ? undefined : reader.text(value.trim(), file)) ?? value;
  for (const {
    name,
    instruction,
    workspace,
    graders,
    timeout = defaults?.timeout,
    docker = defaults?.docker,
  } of tasks) {
    const draft = reader.startCase(file, name, fileOrText(instruction));
    draft.task.timeoutSeconds = timeout;
    if (docker?.setup) draft.refuse("it needs its Docker image's setup");
    for (const entry of workspace) {
      const { src, dest, chmod } =
        typeof entry === "string" ? { src: entry, dest: posix.basename(entry), chmod: "" } : entry;
      const inner = dest.replace(/^\/workspace\//, "");
      draft.copy(src, inner);
      if (chmod)
        draft.task.setup = [
          ...(draft.task.setup ?? []),
          `chmod ${shellQuote(chmod)} ${shellQuote(`./${inner}`)}`,
        ];
    }
    for (const given of graders) {
      const grader = draft.settings(graderSchema, given, given.type);
      if (grader?.type === "llm_rubric")
        draft.check({ type: "judge", criterion: fileOrText(grader.rubric), weight: grader.weight });
      if (grader?.type !== "deterministic") continue;
      const command = fileOrText(grader.run);
      draft.check({ type: "script", command, prints_score: true, weight: grader.weight });
      // A grader's script may load its neighbours, so its whole folder comes along.
      for (const [path, folder = ""] of command.matchAll(/(?<=^|\s)(graders|tests|scripts)\/[\w./-]+/g)) {
        if (draft.forChecks(path)) draft.forChecks(folder);
        else if (folder === "graders") draft.lacks(path);
      }
    }
  }
}
