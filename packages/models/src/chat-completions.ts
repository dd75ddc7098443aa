import { type Message, reportedCost } from "@skills-coach/core";
import OpenAI from "openai";
import { type Endpoint, reasoningTokens, type Send } from "./endpoint.js";

function toParam(message: Message): OpenAI.ChatCompletionMessageParam {
  if (message.role === "user") return { role: "user", content: message.text };
  if (message.role === "tool") return { role: "tool", tool_call_id: message.callId, content: message.text };
  if (message.toolCalls.length > 0) return message.native as OpenAI.ChatCompletionAssistantMessageParam;
  return { role: "assistant", content: message.text };
}

/** The SDK adds these to every request, but they are meant for OpenAI alone. */
function openaiOnlyHeaders(): Record<string, null> {
  const lines = (process.env.OPENAI_CUSTOM_HEADERS ?? "").split("\n").filter((line) => line.includes(":"));
  return Object.fromEntries(lines.map((line) => [line.slice(0, line.indexOf(":")).trim(), null]));
}

/** OpenRouter and local servers. */
export function chatCompletions({ name, ...endpoint }: Endpoint, hosted: boolean): Send {
  const client = new OpenAI({
    ...endpoint,
    ...{ organization: null, project: null, adminAPIKey: null },
    defaultHeaders: { ...openaiOnlyHeaders(), authorization: `Bearer ${endpoint.apiKey}` },
  });
  // Other models behind OpenRouter cache without being asked.
  const caching =
    hosted && name.startsWith("anthropic/") ? { cache_control: { type: "ephemeral" } } : undefined;
  return async ({ system, messages, tools, output, maxTokens, temperature, signal }) => {
    const reply = await client.chat.completions.create(
      {
        model: name,
        messages: [
          { role: "system", content: caching ? [{ type: "text", text: system, ...caching }] : system },
          ...messages.map(toParam),
        ],
        tools: tools?.map(({ name, description, schema }) => ({
          type: "function",
          function: { name, description, parameters: schema },
        })),
        response_format: output && { type: "json_schema", json_schema: { ...output, strict: true } },
        max_tokens: maxTokens + (hosted ? reasoningTokens : 0),
        temperature,
      },
      { signal },
    );
    const choice = reply.choices?.[0];
    // OpenRouter reports a failure upstream inside a reply with status 200.
    if (!choice || "error" in choice || String(choice.finish_reason) === "error")
      throw new Error(`the reply holds no answer: ${JSON.stringify(reply)}`);
    const usage: Partial<OpenAI.CompletionUsage> & Parameters<typeof reportedCost>[0] = reply.usage ?? {};
    return {
      message: {
        role: "assistant",
        text: (choice.message.content ?? "").replace(/^\s*<think>[\s\S]*?<\/think>\s*/, ""),
        toolCalls: (choice.message.tool_calls ?? [])
          .filter((call) => call.type === "function")
          .map(({ id, function: call }) => ({ id: id ?? "", name: call.name, input: call.arguments ?? "" })),
        native: choice.message,
      },
      cutOff: choice.finish_reason === "length",
      refused: choice.finish_reason === "content_filter" || Boolean(choice.message.refusal),
      tokens: {
        input: usage.prompt_tokens ?? 0,
        cacheRead: usage.prompt_tokens_details?.cached_tokens ?? 0,
        cacheWrite: 0,
        output: usage.completion_tokens ?? 0,
        costUsd: reportedCost(usage),
      },
    };
  };
}
