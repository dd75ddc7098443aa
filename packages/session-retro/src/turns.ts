import type { LogEvent, SessionHead, ToolEvent } from "@skills-coach/agent-clis/logs";
import { fileRead, isCorrection, relativeTo } from "./behaviour.js";
import type { Catalogue } from "./catalogue.js";
import { skillTracker } from "./skill-tracker.js";

/** A request and what the agent did about it. Nothing in it is redacted yet. */
export interface Turn {
  request: string;
  /** The request before it, if the session had one. */
  earlier?: string;
  /** Loaded in this turn, or else the latest in the session. */
  skill?: string;
  /** Whether the agent loaded it in this turn, unasked. */
  triggered: boolean;
  missed?: string;
  /** Shell commands in order, and `undefined` where a file was edited. */
  commands: ({ line: string; error?: string } | undefined)[];
  /** Whole files as the agent first read them. */
  read: Map<string, string>;
  written: Set<string>;
  correction?: string;
}

export const largestInput = 20_000;
const mostCommands = 300;

/** Claude Code numbers the lines that it reads. */
function withoutLineNumbers(text: string): string {
  const bare = text.replace(/\n{0,2}<system-reminder>.*/s, "");
  return /^ *1[\t→]/.test(bare) ? bare.replace(/^ *\d+[\t→]/gm, "") : bare;
}

/** Cuts a session into turns, and hands each over once the next request has shown how it was received. */
export function turnSplitter(catalogue: Catalogue, onTurn: (turn: Turn) => void) {
  const skills = skillTracker(catalogue);
  let turn: Turn | undefined;
  let latestSkill: string | undefined;

  function finish(correction?: string): void {
    const load = skills.current().find(({ skill }) => catalogue.find(skill));
    latestSkill = load?.skill ?? latestSkill;
    const triggered = Boolean(load && load.by_user === 0);
    if (turn) onTurn({ ...turn, skill: latestSkill, triggered, missed: skills.miss(), correction });
  }

  function record({ commands, read, written }: Turn, call: ToolEvent, cwd?: string): void {
    if (commands.length >= mostCommands) return;
    if (call.tool === "bash")
      commands.push({ line: call.subject, error: call.failed ? call.output() : undefined });
    if (call.failed) return;
    if (call.tool === "write_file") {
      commands.push(undefined);
      for (const path of call.files ?? [call.subject]) written.add(relativeTo(cwd, path));
    }
    const isWhole = call.tool === "bash" ? call.subject.startsWith("cat ") : !/\d/.test(call.part ?? "");
    const file = isWhole && read.size < 20 && relativeTo(cwd, fileRead(call) ?? "");
    if (!file || read.has(file) || written.has(file)) return;
    const text = call.output();
    if (text.length < largestInput) read.set(file, call.tool === "bash" ? text : withoutLineNumbers(text));
  }

  return {
    finish,
    add(event: LogEvent, head: SessionHead): void {
      if (event.type === "request") {
        // A command such as /compact asks the agent for nothing.
        if (event.command && event.text === `/${event.command}` && !catalogue.find(event.command)) return;
        const corrects = Boolean(turn) && isCorrection(event.text);
        finish(corrects ? event.text : undefined);
        // What follows a correction can't be asked for afresh.
        const begun = { request: event.text, earlier: turn?.request, triggered: false, commands: [] };
        turn = corrects ? undefined : { ...begun, read: new Map(), written: new Set() };
      }
      skills.add(event);
      if (turn && event.type === "tool") record(turn, event, head.cwd);
    },
  };
}
