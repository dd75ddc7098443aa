import Anthropic from "@anthropic-ai/sdk";
import { transformJSONSchema } from "@anthropic-ai/sdk/lib/transform-json-schema";
import type { Message } from "@skills-coach/core";
import { type Endpoint, reasoningTokens, type Send } from "./endpoint.js";

const endedEarly = ["max_tokens", "model_context_window_exceeded", "schema_enforcement_failed"];

function toParam(message: Message): Anthropic.MessageParam {
  if (message.role === "user") return { role: "user", content: message.text };
  if (message.role === "tool") {
    const { callId, text, failed } = message;
    return {
      role: "user",
      content: [{ type: "tool_result", tool_use_id: callId, content: text, is_error: failed }],
    };
  }
  return { role: "assistant", content: (message.native as Anthropic.ContentBlockParam[]) ?? message.text };
}

export function anthropicMessages({ name, ...endpoint }: Endpoint): Send {
  const client = new Anthropic(endpoint);
  return async ({ system, messages, tools, output, maxTokens, temperature, signal }) => {
    const reply = await client.messages.create(
      {
        model: name,
        max_tokens: maxTokens + reasoningTokens,
        system: [{ type: "text", text: system, cache_control: { type: "ephemeral" } }],
        messages: messages.map(toParam),
        // A tool loop sends its history again each turn. A single turn would pay to cache it for nothing.
        cache_control: tools && { type: "ephemeral" },
        tools: tools?.map(({ name, description, schema }) => ({
          name,
          description,
          input_schema: { ...schema, type: "object" },
        })),
        output_config: output && {
          format: { type: "json_schema", schema: transformJSONSchema(output.schema) },
        },
        ...(temperature === undefined ? {} : { temperature }),
      },
      { signal },
    );
    const cacheRead = reply.usage?.cache_read_input_tokens ?? 0;
    const cacheWrite = reply.usage?.cache_creation_input_tokens ?? 0;
    const input = (reply.usage?.input_tokens ?? 0) + cacheRead + cacheWrite;
    return {
      message: {
        role: "assistant",
        text: reply.content.map((block) => (block.type === "text" ? block.text : "")).join(""),
        toolCalls: reply.content
          .filter((block) => block.type === "tool_use")
          .map(({ id, name, input }) => ({ id, name, input: JSON.stringify(input) })),
        native: reply.content,
      },
      cutOff: endedEarly.includes(reply.stop_reason ?? ""),
      refused: reply.stop_reason === "refusal",
      tokens: { input, cacheRead, cacheWrite, output: reply.usage?.output_tokens ?? 0 },
    };
  };
}
