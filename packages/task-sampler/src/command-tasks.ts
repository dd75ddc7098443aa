import {
  type BoundaryType,
  type Capabilities,
  clip,
  type DocumentedCommand,
  type Skill,
  type Task,
} from "@skills-coach/core";
import { fillCommands } from "./fill-commands.js";
import { taskId } from "./mix.js";
import { probesOf } from "./probes.js";

type Runnable = Pick<Task, "files" | "setup" | "filled"> & { command: string };

/** Each documented command that can be run, by its id. With `samplesFrom`, that skill's samples fill the gaps. */
function runnables(capabilities: Capabilities, samplesFrom?: Skill): Map<string, Runnable> {
  const filled = samplesFrom && fillCommands(capabilities, samplesFrom);
  return new Map(
    capabilities.commands.flatMap(({ id, runnable }): [string, Runnable][] => {
      const withSamples = filled?.get(id);
      if (withSamples) return [[id, { ...withSamples, filled: true }]];
      return runnable === null ? [] : [[id, { command: runnable, files: new Map() }]];
    }),
  );
}

function documentedTask(command: DocumentedCommand, runnable: Runnable): Omit<Task, "id"> {
  const flags = command.arguments.filter(({ text }) => text.startsWith("-"));
  return {
    title: clip(command.text, 140) + (runnable.filled ? " (on samples)" : ""),
    kind: flags.length > 2 ? "advanced" : "standard",
    origin: "documented",
    prompt: `Run the command that ${command.file} documents on line ${command.line}.`,
    checks: [{ type: "exit_code", value: 0 }],
    ...runnable,
    script: command.script ?? undefined,
    documentedAs: command.id,
  };
}

/**
 * The tasks that need no model: each distinct documented command that can be run, then probes.
 * With `fill`, the skill's samples stand in for the placeholders and files that a reader is to bring.
 */
export function commandTasks(
  skill: Skill,
  capabilities: Capabilities,
  types: readonly BoundaryType[],
  { fill = false } = {},
): Task[] {
  const runnable = runnables(capabilities, fill ? skill : undefined);
  const documented = capabilities.commands.flatMap((command) => {
    const found = runnable.get(command.id);
    return found ? [documentedTask(command, found)] : [];
  });
  const probes = capabilities.scripts.flatMap((script) =>
    probesOf(skill, script, capabilities.commands, types),
  );
  const distinct = new Map<string, Omit<Task, "id">>();
  for (const task of [...documented, ...probes]) {
    const key = `${task.command}\0${task.origin === "probe" && task.files.size > 0 ? task.kind : ""}`;
    if (!distinct.has(key)) distinct.set(key, task);
  }
  return [...distinct.values()].map((task, index) => ({ ...task, id: taskId("commands", index) }));
}

/**
 * The task as an edited skill documents it: repairing a command changes what there is to run.
 * Null when the command can no longer be run as it stands. A command that a person changed stays as it is.
 */
export function followDocumentation(
  task: Task,
  original: Capabilities,
  edited: Capabilities,
  samplesFrom?: Skill,
): Task | null {
  const id = task.documentedAs ?? "";
  const skill = task.filled ? samplesFrom : undefined;
  if (original === edited || runnables(original, skill).get(id)?.command !== task.command) return task;
  const after = runnables(edited, skill).get(id);
  const script = edited.commands.find((command) => command.id === id)?.script ?? undefined;
  if (!after) return null;
  return task.filled ? { ...task, ...after, script } : { ...task, command: after.command, script };
}
