// One stage alone: lists the commands that a skill documents and its scripts would refuse.
// Usage: node examples/library/one-stage.mjs SKILL
import { detectCapabilities } from "@skills-coach/capability-detector";
import { readSkill } from "@skills-coach/skill-files";

const { commands } = await detectCapabilities(readSkill(process.argv[2]));

for (const { file, line, text, problems } of commands) {
  if (problems.length > 0) console.log(`${file}:${line}: ${text}`);
}
