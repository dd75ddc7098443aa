import type { Skill, Step } from "@skills-coach/core";
import { decode } from "@skills-coach/skill-files";
import type { AgentSession } from "./agent.js";

/** Whether a tool call loaded the skill, by name or by reading its SKILL.md. */
export function stepLoads(step: Step, { name, folder, entry, body }: Skill): boolean {
  if (step.type !== "tool" || step.failed) return false;
  if (step.tool === "load_skill")
    return [name, folder].some((known) => step.input.includes(JSON.stringify(known)));
  if (!step.input.includes(`${folder}/${entry}`)) return false;
  // A command such as `ls` may name the file without reading it.
  return step.tool === "read_file" || step.output.includes(body.split("\n")[0] ?? "");
}

/**
 * Words from the start of a skill's instructions that nothing else in the rollout holds. When they show in a
 * request to the model, the skill is loaded, whether by a tool, a slash command or a mention.
 */
export function telltale(skill: Skill, { installed, task }: AgentSession): string | undefined {
  const elsewhere = [
    task.prompt,
    ...[...task.files.values()].map(({ content }) => decode(content.subarray(0, 100_000))),
    ...installed.flatMap((other) => [
      other.skill.name,
      other.skill.description,
      other.skill === skill ? "" : other.skill.body,
    ]),
  ].join("\n");
  // Only characters that no JSON writer escapes, however often the text is nested.
  const runs = skill.body.slice(0, 4000).match(/(?<![$\w])\w[\w ,.-]{23,}/g) ?? [];
  return runs
    .map((run) => run.trim())
    .sort((a, b) => b.length - a.length)
    .find((run) => !elsewhere.includes(run));
}
