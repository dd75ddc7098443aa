import { createHash } from "node:crypto";
import type { Message } from "@skills-coach/core";
import OpenAI from "openai";
import { type Endpoint, reasoningTokens, type Send } from "./endpoint.js";

type Item = OpenAI.Responses.ResponseInputItem;

function toItems(message: Message): Item[] {
  if (message.role === "user") return [{ role: "user", content: message.text }];
  if (message.role === "tool")
    return [{ type: "function_call_output", call_id: message.callId, output: message.text }];
  return (message.native as Item[]) ?? [{ role: "assistant", content: message.text }];
}

export function openaiResponses({ name, ...endpoint }: Endpoint): Send {
  const client = new OpenAI(endpoint);
  return async ({ system, messages, tools, output, maxTokens, temperature, signal }) => {
    const reply = await client.responses.create(
      {
        model: name,
        instructions: system,
        input: messages.flatMap(toItems),
        tools: tools?.map(({ name, description, schema }) => ({
          type: "function",
          name,
          description,
          parameters: schema,
          strict: false,
        })),
        text: output && { format: { type: "json_schema", ...output, strict: true } },
        max_output_tokens: maxTokens + reasoningTokens,
        temperature,
        store: false,
        include: tools && ["reasoning.encrypted_content"],
        prompt_cache_key: createHash("sha256").update(system).digest("hex"),
      },
      { signal },
    );
    if (reply.error) throw new Error(reply.error.message);
    return {
      message: {
        role: "assistant",
        text: reply.output_text ?? "",
        toolCalls: reply.output
          .filter((item) => item.type === "function_call")
          .map((call) => ({ id: call.call_id, name: call.name, input: call.arguments })),
        native: reply.output,
      },
      cutOff: reply.incomplete_details?.reason === "max_output_tokens",
      refused:
        reply.incomplete_details?.reason === "content_filter" ||
        reply.output.some(
          (item) => item.type === "message" && item.content.some(({ type }) => type === "refusal"),
        ),
      tokens: {
        input: reply.usage?.input_tokens ?? 0,
        cacheRead: reply.usage?.input_tokens_details?.cached_tokens ?? 0,
        cacheWrite: reply.usage?.input_tokens_details?.cache_write_tokens ?? 0,
        output: reply.usage?.output_tokens ?? 0,
      },
    };
  };
}
