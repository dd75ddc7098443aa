import {
  clip,
  type FileTree,
  fenced,
  type Rollout,
  type Skill,
  type Step,
  type Task,
} from "@skills-coach/core";
import { decode, isText } from "./encoding.js";
import { markdownFiles } from "./markdown.js";

/** A titled piece of a prompt. Without a text, the title says all. */
interface Part {
  title: string;
  text?: string;
}

const shortestCut = 200;
const mostFiles = 100;

/** The length to which the longest texts must be cut for all to fit. Short ones stay whole. */
function longestAllowed(parts: readonly Part[], limit: number): number {
  const lengths = parts.map(({ text = "" }) => text.length).sort((a, b) => a - b);
  let left = limit;
  for (const [index, length] of lengths.entries()) {
    const share = left / (lengths.length - index);
    if (length > share) return Math.max(shortestCut, Math.floor(share));
    left -= length;
  }
  return limit;
}

function showParts(parts: readonly Part[], limit: number): string {
  const longest = longestAllowed(parts, limit);
  return parts
    .map(({ title, text }) => {
      if (text === undefined) return title;
      const note = text.length > longest ? ` (${text.length - longest} characters are left out at […])` : "";
      return `${title}${note}:\n${fenced(clip(text, longest))}`;
    })
    .join("\n");
}

/** Every Markdown file that instructs the agent, in about `limit` characters. SKILL.md has the first claim on them. */
export function showMarkdown(skill: Skill, limit: number): string {
  const others = [...markdownFiles(skill)]
    .filter(([path]) => path !== skill.entry)
    .map(([path, { text }]) => ({ title: `File ${path}`, text: text.replaceAll("\r\n", "\n").trim() }));
  const entry = showParts([{ title: `File ${skill.entry}`, text: skill.body }], limit * 0.75);
  return [entry, showParts(others, limit - entry.length)].join("\n").trimEnd();
}

function fileParts(tree: FileTree, role: string): Part[] {
  const files = [...tree].filter(([path]) => !path.startsWith(".git/"));
  const parts = files.slice(0, mostFiles).map(([path, { content }]): Part => {
    if (isText(content)) return { title: `${role} ${path}`, text: decode(content) };
    return { title: `${role} ${path}: ${content.length} bytes, not text` };
  });
  const rest = files.slice(mostFiles).map(([path]) => path);
  return rest.length > 0 ? [...parts, { title: `${role}s, by name alone`, text: rest.join("\n") }] : parts;
}

function readsSkill(step: Step): boolean {
  if (step.type !== "tool" || step.tool === "write_file") return false;
  return step.tool === "load_skill" || /SKILL\.md|(skills\/|SKILL_DIR)\S{0,300}\.md\b/i.test(step.input);
}

function stepParts(step: Step): Part[] {
  if (step.type === "message") return [{ title: "The agent said", text: step.text }];
  if (step.type === "reply") return [{ title: "The user replied", text: step.text }];
  const call = { title: `The agent called ${step.tool}`, text: step.input };
  if (readsSkill(step) && !step.failed) return [call];
  return [call, { title: step.failed ? "It failed" : "It gave", text: step.output }];
}

/**
 * A rollout as the judge and the reflector see it: every step with its result, what changed in the workspace, and
 * the answer. When that is more than `limit` characters, the longest texts are cut, and say so. The skill's own
 * text is never repeated, and `blind` also hides that it was read.
 */
export function showWork(rollout: Rollout, options: { limit: number; blind?: boolean }): string {
  const { transcript, outputs, deleted, answer } = rollout;
  const last = transcript.at(-1);
  const steps = last?.type === "message" && last.text === answer ? transcript.slice(0, -1) : transcript;
  const parts = [
    ...steps.filter((step) => !(options.blind && readsSkill(step))).flatMap(stepParts),
    ...fileParts(outputs, "Written file"),
    ...(deleted.length > 0 ? [{ title: "Deleted files", text: deleted.join("\n") }] : []),
  ];
  const ending = showParts([{ title: "The answer", text: answer.trim() }], options.limit / 2);
  return [showParts(parts, options.limit - ending.length), ending].join("\n").trimStart();
}

/** What the agent was given. */
export function showRequest({ prompt, files }: Task, limit: number): string {
  return showParts([{ title: "The request", text: prompt }, ...fileParts(files, "Input file")], limit);
}
