/** A request in any of the three protocols, reduced to what a script decides by. */
export interface ScriptedRequest {
  path: string;
  headers: Record<string, string | string[] | undefined>;
  body: WireBody;
  raw: string;
  system: string;
  /** The first message of the user. */
  user: string;
  toolResults: string[];
  /** The fields of the structured output that is asked for, if any. */
  outputFields: string[];
}

export interface ScriptedReply {
  text?: string;
  json?: unknown;
  tool?: { name: string; input: unknown; namespace?: string };
  cutOff?: boolean;
  /** An HTTP error in place of an answer; `text` is then its message. */
  status?: number;
  delayMs?: number;
  refused?: boolean;
  /** The reply counts no tokens. */
  noUsage?: boolean;
  /** In place of the usual `retry-after-ms: 1`. */
  headers?: Record<string, string>;
  /** Sent as it is, in place of a reply in the protocol. */
  raw?: string;
  /** The connection is cut halfway through the reply, or the reply never comes. */
  fault?: "reset" | "stall";
}

type Content = string | { type: string; text?: string; content?: Content }[];
type Format = { schema?: { properties?: object } };

export interface WireBody {
  model: string;
  stream?: boolean;
  system?: Content;
  instructions?: string;
  messages?: { role: string; content: Content }[];
  input?: { role?: string; type?: string; content?: Content; output?: Content }[];
  output_config?: { format?: Format };
  text?: { format?: Format };
  response_format?: { json_schema?: Format };
}

interface WireFormat {
  read(body: WireBody): Pick<ScriptedRequest, "system" | "user" | "toolResults"> & { format?: Format };
  write(
    reply: { text: string; cutOff: boolean; refused?: boolean; tool?: ScriptedReply["tool"] },
    input: number,
    output: number,
  ): object;
}

let calls = 0;

const textOf = (content: Content = ""): string =>
  typeof content === "string" ? content : content.map((block) => block.text ?? "").join("");

const messages: WireFormat = {
  read: (body) => ({
    system: textOf(body.system),
    user: textOf(body.messages?.[0]?.content),
    toolResults: (body.messages ?? [])
      .flatMap(({ content }) => (typeof content === "string" ? [] : content))
      .filter((block) => block.type === "tool_result")
      .map((block) => textOf(block.content)),
    format: body.output_config?.format,
  }),
  write({ text, tool, cutOff, refused }, input, output) {
    const stop = (refused && "refusal") || (tool ? "tool_use" : "end_turn");
    return {
      id: `msg_${++calls}`,
      type: "message",
      role: "assistant",
      content: [tool ? { type: "tool_use", id: `toolu_${++calls}`, ...tool } : { type: "text", text }],
      stop_reason: cutOff ? "max_tokens" : stop,
      usage: { input_tokens: input - 1, cache_read_input_tokens: 1, output_tokens: output },
    };
  },
};

const responses: WireFormat = {
  read: (body) => ({
    system: body.instructions ?? "",
    user: textOf(body.input?.[0]?.content),
    toolResults: (body.input ?? []).flatMap((item) =>
      item.output === undefined ? [] : [textOf(item.output)],
    ),
    format: body.text?.format,
  }),
  write: ({ text, tool, cutOff, refused }, input, output) => ({
    id: "resp_1",
    object: "response",
    status: cutOff ? "incomplete" : "completed",
    incomplete_details: cutOff ? { reason: "max_output_tokens" } : null,
    output: [
      tool
        ? {
            type: "function_call",
            call_id: `call${++calls}`,
            name: tool.name,
            namespace: tool.namespace,
            arguments: JSON.stringify(tool.input),
          }
        : {
            type: "message",
            role: "assistant",
            content: [refused ? { type: "refusal", refusal: text } : { type: "output_text", text }],
          },
    ],
    usage: {
      input_tokens: input,
      input_tokens_details: { cached_tokens: 1 },
      output_tokens: output,
      total_tokens: input + output,
    },
  }),
};

const chatCompletions: WireFormat = {
  read: (body) => ({
    system: textOf(body.messages?.[0]?.content),
    user: textOf(body.messages?.[1]?.content),
    toolResults: (body.messages ?? [])
      .filter(({ role }) => role === "tool")
      .map(({ content }) => textOf(content)),
    format: body.response_format?.json_schema,
  }),
  write({ text, tool, cutOff, refused }, input, output) {
    const call = tool && { name: tool.name, arguments: JSON.stringify(tool.input) };
    const message = call
      ? {
          role: "assistant",
          content: null,
          tool_calls: [{ id: `call${++calls}`, type: "function", function: call }],
        }
      : { role: "assistant", content: text };
    return {
      id: "chatcmpl-1",
      object: "chat.completion",
      choices: [
        { index: 0, message, finish_reason: (refused && "content_filter") || (cutOff ? "length" : "stop") },
      ],
      usage: { prompt_tokens: input, prompt_tokens_details: { cached_tokens: 1 }, completion_tokens: output },
    };
  },
};

export const wireFormats: Record<string, WireFormat> = {
  "/v1/messages": messages,
  "/v1/responses": responses,
  "/v1/chat/completions": chatCompletions,
};
