import { toolName } from "@skills-coach/core";
import type { Emit, Lazy, ToolEvent } from "./events.js";
import { type Fields, fields, jsonText, list, text } from "./fields.js";

export const noOutput = () => "";

const names = new Map<string, string>([
  ["NotebookEdit", "write_file"],
  ["PowerShell", "bash"],
  ["shell_command", "bash"],
  ["local_shell_call", "bash"],
]);

/** Any other tool keeps its name as it is: a change of case could hide a secret from the redactor. */
function knownAs(name: string): string {
  const remembered = names.get(name);
  if (remembered) return remembered;
  const ours = toolName(name);
  const known = /^(?:bash|read_file|write_file|load_skill)$/.test(ours) ? ours : name;
  if (names.size < 1000) names.set(name, known);
  return known;
}

/** A call of any agent's tool, before its result is known. */
export function callOf(name: string, input: Fields): ToolEvent {
  const call: ToolEvent = {
    type: "tool",
    tool: knownAs(name),
    subject: "",
    part: undefined,
    change: undefined,
    output: noOutput,
    failed: false,
  };
  const path = text(input.file_path ?? input.path ?? input.notebook_path);
  if (call.tool === "bash") call.subject = commandOf(input.command ?? input.cmd);
  if (call.tool === "load_skill") call.subject = text(input.skill ?? input.command ?? input.name);
  if (call.tool === "read_file") {
    call.subject = path;
    const range = input.offset ?? input.limit ?? input.pages;
    call.part = range === undefined ? "" : jsonText([input.offset, input.limit, input.pages]);
  }
  if (call.tool === "write_file") {
    const patch = text(input.input ?? input.patch);
    call.subject = path || (/^\*\*\* \w+ File: (.+)/m.exec(patch)?.[1] ?? "");
    call.change = () => patch || changeOf(input);
  }
  call.subject ||= jsonText(input);
  return call;
}

/** The command itself, out of the shell call that wraps it. */
export function commandOf(command: unknown): string {
  if (typeof command === "string") return command;
  const words = list(command).map(text);
  return words.length === 3 && /^-(l?c|Command)$/.test(words[1] ?? "") ? (words[2] ?? "") : words.join(" ");
}

export function signed(sign: "+" | "-", lines: unknown): string {
  return text(lines) && `${sign}${text(lines).replace(/\n$/, "").replaceAll("\n", `\n${sign}`)}\n`;
}

export function changeOf(input: Fields): string {
  const edits = Array.isArray(input.edits) ? input.edits.map(fields) : [input];
  return edits
    .map(
      (edit) =>
        signed("-", edit.old_string ?? edit.oldText) +
        signed("+", edit.new_string ?? edit.newText ?? edit.content ?? edit.new_source),
    )
    .join("@@\n");
}

/** Pairs calls with their results. A call that gets none still counts. */
export function openCalls(emit: Emit) {
  const open = new Map<string, { call: ToolEvent; key: string }>();
  return {
    begin(id: string, call: ToolEvent, key: string): void {
      const namesake = open.get(id);
      // Some gateways give every call the same id, and some logs hold one record twice.
      if (namesake && namesake.key !== key) emit(namesake.call, namesake.key);
      open.set(id, { call, key });
    },
    finish(id: string, output: Lazy<string>, failed: boolean): void {
      const begun = open.get(id);
      if (!begun) return;
      open.delete(id);
      begun.call.output = output;
      begun.call.failed = failed;
      emit(begun.call, begun.key);
    },
    flush(): void {
      for (const { call, key } of open.values()) emit(call, key);
      open.clear();
    },
  };
}

export type OpenCalls = ReturnType<typeof openCalls>;
