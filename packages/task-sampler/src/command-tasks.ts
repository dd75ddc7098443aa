import {
  type BoundaryType,
  type Capabilities,
  clip,
  type DocumentedCommand,
  type Skill,
  type Task,
} from "@skills-coach/core";
import { taskId } from "./mix.js";
import { probesOf } from "./probes.js";

function documentedTask(command: DocumentedCommand & { runnable: string }): Omit<Task, "id"> {
  const flags = command.arguments.filter(({ text }) => text.startsWith("-"));
  return {
    title: clip(command.text, 140),
    kind: flags.length > 2 ? "advanced" : "standard",
    origin: "documented",
    prompt: `Run the command that ${command.file} documents on line ${command.line}.`,
    files: new Map(),
    checks: [{ type: "exit_code", value: 0 }],
    command: command.runnable,
    script: command.script ?? undefined,
    documentedAs: command.id,
  };
}

/** The tasks that need no model: each distinct documented command that can be run as it stands, then probes. */
export function commandTasks(
  skill: Skill,
  capabilities: Capabilities,
  types: readonly BoundaryType[],
): Task[] {
  const documented = capabilities.commands.flatMap((command) =>
    command.runnable === null ? [] : [documentedTask({ ...command, runnable: command.runnable })],
  );
  const probes = capabilities.scripts.flatMap((script) =>
    probesOf(skill, script, capabilities.commands, types),
  );
  const distinct = new Map<string, Omit<Task, "id">>();
  for (const task of [...documented, ...probes]) {
    const key = `${task.command}\0${task.files.size > 0 ? task.kind : ""}`;
    if (!distinct.has(key)) distinct.set(key, task);
  }
  return [...distinct.values()].map((task, index) => ({ ...task, id: taskId("commands", index) }));
}

/**
 * The task as an edited skill documents it: repairing a command changes what there is to run.
 * Null when the command can no longer be run as it stands. A command that a person changed stays as it is.
 */
export function followDocumentation(task: Task, original: Capabilities, edited: Capabilities): Task | null {
  const [before, after] = [original, edited].map(({ commands }) =>
    commands.find(({ id }) => id === task.documentedAs),
  );
  if (!before || before.runnable !== task.command) return task;
  return after?.runnable ? { ...task, command: after.runnable, script: after.script ?? undefined } : null;
}
