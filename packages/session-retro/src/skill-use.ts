import type { LogEvent, ToolEvent } from "@skills-coach/agent-clis/logs";

/** Agents put a plugin's name in front of a skill's, and OpenClaw's commands have underscores. */
export function skillKey(name: string): string {
  return (name.split(":").at(-1) ?? "").replace(/^\//, "").toLowerCase().replaceAll("_", "-");
}

const entryFile = /([^\s/\\'"*]{1,100})[/\\]SKILL\.md(?![\w.])/gi;
const printing = /^\s*(?:cat|sed(?! -i)|head|tail|less|more|nl|bat|type|Get-Content) [^>]*$/;

/** The folders of the skills whose SKILL.md a call names. */
export function skillsNamed(subject: string): string[] {
  if (!/SKILL\.md/i.test(subject)) return [];
  return [...subject.matchAll(entryFile)].map(([, folder = ""]) => folder);
}

function skillsLoaded({ tool, subject, failed }: ToolEvent): string[] {
  if (failed) return [];
  if (tool === "load_skill") return [subject];
  if (tool === "read_file") return skillsNamed(subject);
  if (tool !== "bash" || !/SKILL\.md/i.test(subject)) return [];
  // A command such as `ls` or `git add` names the file without reading it.
  return subject
    .replace(/\d>\S+/g, "")
    .split(/[;&|\n]/)
    .filter((command) => printing.test(command))
    .flatMap(skillsNamed);
}

/** The skills that an event puts before the model: by tool call, by name, or by a read of SKILL.md. */
export function skillsIn(event: LogEvent): string[] {
  if (event.type === "tool") return skillsLoaded(event);
  return event.type === "skill" ? [event.name] : [];
}
