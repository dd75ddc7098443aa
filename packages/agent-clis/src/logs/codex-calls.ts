import { callOf, commandOf, signed } from "./calls.js";
import type { Emit, ToolEvent } from "./events.js";
import { contentText, type Fields, fields, list, parseJson, text } from "./fields.js";

const stillRunning = /^(?:Process running with session ID|Script running with cell ID)/m;
const failedHeader =
  /^(?:Process exited with code -?[1-9]|Exit code: -?[1-9]|Script failed|apply_patch verification failed|exec(?:_command)? (?:command )?(?:failed|rejected)|unsupported call|failed to parse function arguments)/m;
const failedAction = /"exit_code":-?[1-9]|^Script failed/gm;

interface Open {
  /** Parsed only if no item tells of the call. */
  call: () => ToolEvent;
  /** In code mode one call is a script, which may do several things. */
  isScript: boolean;
  items: number;
  failedItems: number;
}

function fromResponse(payload: Fields): ToolEvent {
  const name = text(payload.name ?? payload.type);
  const script = text(payload.input);
  if (name !== "exec" || !script) {
    return callOf(
      name,
      script ? { input: script } : fields(payload.action ?? parseJson(text(payload.arguments))),
    );
  }
  const [, tool, literal = ""] =
    /tools\.(exec_command|apply_patch)\((?:\{ ?"?cmd"?: ?)?("(?:[^"\\]|\\.){0,20000}")/.exec(script) ?? [];
  const argument = text(parseJson(literal));
  return tool && argument ? callOf(tool, { cmd: argument, input: argument }) : callOf("script", { script });
}

function fromItem(item: Fields): ToolEvent[] {
  const kind = text(item.type).replaceAll("_", "").toLowerCase();
  if (kind === "commandexecution") {
    const call = callOf("exec", { command: commandOf(item.command).replace(/^\S*sh -l?c '([^']*)'$/, "$1") });
    return [{ ...call, output: () => text(item.aggregated_output) }];
  }
  if (kind === "filechange") {
    const changes = Array.isArray(item.changes)
      ? item.changes.map(fields)
      : Object.entries(fields(item.changes)).map(([path, change]): Fields => ({ ...fields(change), path }));
    const patch = changes.map(({ path, unified_diff, content }) => {
      return `${changes.length > 1 ? `--- ${text(path)}\n` : ""}${text(unified_diff) || signed("+", content)}`;
    });
    const files = changes.map(({ path }) => text(path));
    const call = callOf("apply_patch", { path: files.join(", "), patch: patch.join("") });
    return [{ ...call, files, output: () => text(item.stdout) + text(item.stderr) }];
  }
  if (kind === "mcptoolcall") {
    const call = callOf(`${text(item.server)}__${text(item.tool)}`, fields(item.arguments));
    return [
      {
        ...call,
        output: () => contentText(list(fields(item.result).content)) || text(fields(item.error).message),
      },
    ];
  }
  // A rollout file tells of these by their calls. Only the `--json` output spells them this way.
  if (item.type === "collab_tool_call" || item.type === "web_search") {
    return [callOf(text(item.tool ?? item.type), { query: item.query ?? item.prompt })];
  }
  return [];
}

/**
 * Codex logs a call, then an item for each thing that the call did, then the call's output. The items say the most,
 * but a blocked command or a rejected patch has none, and nor has anything in an older log.
 */
export function codexCalls(emit: Emit) {
  const open = new Map<string, Open>();
  let hasItems = false;
  let latestScript: Open | undefined;

  function opened(id: string, isScript: boolean, call: () => ToolEvent): void {
    const namesake = open.get(id);
    if (namesake?.items === 0) emit(namesake.call(), id);
    const entry = { call, isScript, items: 0, failedItems: 0 };
    open.set(id, entry);
    if (isScript) latestScript = entry;
  }

  function done(id: string, call: ToolEvent): void {
    hasItems = true;
    const owner = open.get(id) ?? latestScript;
    if (owner) {
      owner.items++;
      owner.failedItems += Number(call.failed);
    }
    emit(call, id);
  }

  /** Whether items have told all that the call's output could. */
  function settle(id: string): boolean {
    const entry = open.get(id);
    return Boolean(entry && entry.items > 0 && !entry.isScript && open.delete(id));
  }

  function finish(id: string, output: string): void {
    const entry = open.get(id);
    if (!entry || settle(id)) return;
    const header = output.slice(0, 300).split("Output:")[0] ?? "";
    const running = stillRunning.test(header) || (entry.isScript && /"session_id":\d/.test(output));
    // Its item comes when it ends.
    if (running && entry.items === 0) return;
    open.delete(id);
    const wrapped = entry.isScript || output.startsWith('{"output"');
    const failures = wrapped ? (output.match(failedAction)?.length ?? 0) : Number(failedHeader.test(header));
    if (entry.items > 0 && failures <= entry.failedItems) return;
    const call = entry.call();
    const polls = hasItems && (call.tool === "write_stdin" || call.tool === "wait");
    emit({ ...call, output: () => output, failed: failures > 0 && !polls }, id);
  }

  return {
    opened,
    done,
    settle,
    finish,
    begin(payload: Fields): void {
      const isScript = payload.type === "custom_tool_call" && payload.name === "exec";
      opened(text(payload.call_id ?? payload.id), isScript, () => fromResponse(payload));
    },
    lazyCall: (payload: () => Fields) => () => fromResponse(payload()),
    item(item: Fields): void {
      const failed = item.status === "failed" || item.status === "declined";
      for (const call of fromItem(item)) done(text(item.id), { ...call, failed });
    },
    flush(): void {
      for (const [id, { call, items }] of open) if (items === 0) emit(call(), id);
      open.clear();
    },
  };
}

export type CodexCalls = ReturnType<typeof codexCalls>;
