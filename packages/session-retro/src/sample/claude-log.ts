import { randomUUID } from "node:crypto";

export type ScriptStep =
  { user: string } | { agent: string } | { tool: string; input: object; output?: string; failed?: boolean };

/** A made-up session, as Claude Code would log it. */
export function writeClaudeLog(
  session: { id: string; cwd: string; time?: number },
  steps: readonly ScriptStep[],
): string {
  let time = session.time ?? Date.now();
  let parentUuid: string | null = null;

  function line(before: object, after: object): string {
    const uuid = randomUUID();
    const timestamp = new Date(time++).toISOString();
    const record = {
      parentUuid,
      isSidechain: false,
      ...before,
      ...after,
      uuid,
      timestamp,
      cwd: session.cwd,
      sessionId: session.id,
    };
    parentUuid = uuid;
    return `${JSON.stringify(record)}\n`;
  }
  const user = (content: unknown) => line({ type: "user" }, { message: { role: "user", content } });
  function reply(block: object): string {
    const usage = {
      input_tokens: 400,
      cache_creation_input_tokens: 1500,
      cache_read_input_tokens: 18_000,
      output_tokens: 150,
    };
    const message = {
      id: `msg_${randomUUID()}`,
      role: "assistant",
      content: [block],
      stop_reason: null,
      usage,
    };
    return line({ message }, { type: "assistant" });
  }

  const lines = steps.map((step) => {
    if ("user" in step) return user(step.user);
    if ("agent" in step) return reply({ type: "text", text: step.agent });
    const id = `toolu_${randomUUID()}`;
    const result = {
      tool_use_id: id,
      type: "tool_result",
      content: step.output ?? "",
      is_error: step.failed ?? false,
    };
    return reply({ type: "tool_use", id, name: step.tool, input: step.input }) + user([result]);
  });
  return lines.join("");
}
