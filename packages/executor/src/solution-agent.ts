import type { FileTree } from "@skills-coach/core";
import { writeTree } from "@skills-coach/skill-files";
import type { Agent } from "./agent.js";

/** Plays back a known solution, to find out whether a task's checks accept it. */
export function solutionAgent(solution: { answer: string; files: FileTree; command: string | null }): Agent {
  const { answer, files, command } = solution;
  return {
    name: "solution",
    skillsFolder: files.size > 0 || command !== null ? ".agents/skills" : null,
    async perform({ dir, run, progress }) {
      if (files.size > 0) writeTree(dir, files);
      const result = command === null ? undefined : await run(command);
      // What the script prints is the truth; what the model expected it to print is a guess.
      progress.answer = result?.stdout.trim() ? result.stdout : answer;
      progress.status = result?.status ?? "finished";
    },
  };
}
