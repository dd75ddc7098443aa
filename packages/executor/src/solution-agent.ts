import type { FileTree, Solution, Task } from "@skills-coach/core";
import { writeTree } from "@skills-coach/skill-files";
import type { Agent } from "./agent.js";
import { callTool, toolsFor } from "./tools.js";

/** The short form of a solution: files that are in place from the start, and one command. */
interface FilesAndCommand {
  answer: string;
  files: FileTree;
  command: string | null;
}

/**
 * Plays back a known solution, to find out whether a task's checks accept it. Its steps go through the builtin
 * agent's tools, so they leave the transcript that an agent would. Give the task if it may have a `setup`.
 */
export function solutionAgent(solution: Solution | FilesAndCommand, task?: Pick<Task, "setup">): Agent {
  const { files, steps } =
    "steps" in solution
      ? { files: new Map(), steps: solution.steps }
      : { files: solution.files, steps: solution.command === null ? [] : [{ command: solution.command }] };
  const needsWorkspace = files.size > 0 || steps.length > 0 || Boolean(task?.setup?.length);
  return {
    name: "solution",
    skillsFolder: needsWorkspace ? ".agents/skills" : null,
    async perform(session) {
      const { progress } = session;
      let printed = "";
      async function run(command: string) {
        const result = await session.run(command);
        printed = result.stdout;
        progress.status = result.status;
        return result;
      }

      if (files.size > 0) writeTree(session.dir, files);
      for (const [index, step] of steps.entries()) {
        const name = "command" in step ? "bash" : "write_file";
        const call = { id: String(index), name, input: JSON.stringify(step) };
        const { output, failed } = await callTool(toolsFor(session), call, { ...session, run });
        progress.transcript.push({ type: "tool", tool: name, input: call.input, output, failed });
        if (progress.status !== "finished") return;
      }
      progress.answer = solution.answer.trim() === "" ? printed : solution.answer;
    },
  };
}
