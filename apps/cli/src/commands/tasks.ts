import { clip, count, shellQuote, type Task } from "@skills-coach/core";
import { type Plan, planCoaching, sampleTasks } from "@skills-coach/workflows";
import type { Command } from "commander";
import type { Flags } from "../flags.js";
import { agreeToSpend, describeCap, optionsFrom, withProgress } from "../long-run.js";
import { print, printColumns, printJson } from "../terminal.js";

function describePlan({ learning }: Plan): string {
  if (!learning) return "";
  const wanted = Math.max(0, learning.train + learning.test - learning.authored);
  return `${learning.model} will write about ${count(wanted, "task")}. It stops at ${describeCap(learning.caps)}.`;
}

export async function tasksCommand(path: string, flags: Flags, command: Command): Promise<void> {
  const options = optionsFrom(path, flags, command);
  if (!(await agreeToSpend(options, flags, async () => describePlan(await planCoaching(options))))) return;
  const { train, test, commands } = await withProgress(options, (given) =>
    sampleTasks({ ...given, out: flags.out }),
  );
  const plain = (tasks: Task[]) => tasks.map((task) => ({ ...task, files: [...task.files.keys()] }));
  if (flags.json) return printJson({ train: plain(train), test: plain(test), commands: plain(commands) });

  const all = [...train, ...test, ...commands];
  if (all.length > 0)
    printColumns([
      ["Task", "Kind", "From", "Title"],
      ...all.map(({ id, kind, origin, title }) => [id, kind, origin, clip(title, 90)]),
    ]);
  else print("The skill documents no command that can be run.");
  if (train.length === 0) print("\nTasks for an agent need a model: name one with --model.");
  if (flags.out && all.length > 0)
    print(`\nCorrect them as you like, then pass them to coach with --tasks ${shellQuote(flags.out)}`);
}
