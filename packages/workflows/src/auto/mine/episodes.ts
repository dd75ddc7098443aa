import { basename } from "node:path";
import type { Session } from "@skills-coach/session-retro";

/** A request and what the agent did about it. */
export interface Episode {
  session: string;
  project: string;
  request: string;
  steps: Step[];
  /** `next` is the step that the agent took after the error. */
  errors: { text: string; next?: Step }[];
  usedSkill: boolean;
}

export interface Step {
  /** The program and what picks its job, such as `gh pr list` or `python3 build.py`. */
  name: string;
  command: string;
}

/** Finding one's way around is part of all work, and so marks none. */
const lookingAround =
  /^(cd|ls|pwd|cat|head|tail|echo|printf|grep|rg|find|sed|awk|wc|sort|uniq|cut|tr|xargs|tee|which|sleep|true|test|export|set|source|mkdir|rm|cp|mv|touch|chmod|tree|nl|diff|for|do|done|if|then|else|fi|while|git (status|diff|show|branch))( |$)/;
const wrappers = /^(\w+=\S*|sudo|time|env|nice|timeout|npx|uvx|-.*|\d+)$/;
const interpreters = /^(python[\d.]*|node|bash|sh|ruby|deno|bun)$/;

function nameOf(command: string): string | undefined {
  const parts = command
    .trim()
    .replace(/\b(uv|poetry) run (?=\S+\.py)/, "python ")
    .replace(/\b(uv|poetry) run |(?<=git )-[Cc] \S+ /, "")
    .split(/\s+/);
  const start = parts.findIndex((part) => !wrappers.test(part));
  const program = basename(parts[start] ?? "");
  if (!/^[a-z][\w.+-]*$/i.test(program)) return undefined;
  const rest = parts.slice(start + 1);
  if (interpreters.test(program)) {
    const script = basename((rest[0] === "-m" ? rest[1] : rest[0]) ?? "");
    return /^\w[\w.-]*$/.test(script) ? `${program} ${script}` : undefined;
  }
  const end = rest.findIndex((part) => !/^[a-z][a-z:-]*$/.test(part));
  const verbs = rest.slice(0, Math.min(end === -1 ? rest.length : end, program === "git" ? 1 : 2));
  const name = [program, ...verbs].join(" ");
  return lookingAround.test(name) ? undefined : name;
}

export function stepsOf(commandLine: string): Step[] {
  // What follows the start of a here-document is data.
  const [line = ""] = commandLine.replaceAll("\\\n", " ").split("<<");
  const commands = line.match(/(?:"[^"]*"?|'[^']*'?|>&|[^"'&|;\n])+/g) ?? [];
  return commands.flatMap((command) => {
    const name = nameOf(command);
    return name ? [{ name, command: command.trim() }] : [];
  });
}

/** Output tends to end with its cause, and a bare exit code names none. */
function causeOf(output: string): string | undefined {
  const lines = output
    .split("\n")
    .filter((line) => /\w/.test(line) && !/^\W*(process )?exit(ed with)? code/i.test(line));
  return (
    lines.findLast((line) =>
      /error|fatal|denied|not found|cannot|can't|no such|missing|invalid/i.test(line),
    ) ?? lines.at(-1)
  )?.trim();
}

export function episodesOf({ id, harness, project, cwd, events }: Session): Episode[] {
  const episodes: Episode[] = [];
  function begin(request: string): Episode {
    const about = { session: `${harness} ${id}`, project: basename(project ?? cwd ?? "") };
    const episode = { ...about, request, steps: [], errors: [], usedSkill: false };
    episodes.push(episode);
    return episode;
  }
  for (const event of events) {
    const episode = event.type === "request" ? begin(event.text) : (episodes.at(-1) ?? begin(""));
    if (event.type === "skill") episode.usedSkill = true;
    if (event.type !== "tool" || event.tool !== "bash") continue;
    const steps = stepsOf(event.subject);
    const last = episode.errors.at(-1);
    if (last && event.error === undefined) last.next ??= steps[0];
    const text = event.error && steps.length > 0 && causeOf(event.error);
    if (text) episode.errors.push({ text });
    for (const step of steps) if (step.name !== episode.steps.at(-1)?.name) episode.steps.push(step);
  }
  return episodes;
}
