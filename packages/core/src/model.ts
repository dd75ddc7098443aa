export interface Usage {
  /** Cached tokens included. */
  inputTokens: number;
  cachedTokens: number;
  outputTokens: number;
  /** Null when the price is unknown. */
  costUsd: number | null;
}

export const noUsage: Usage = { inputTokens: 0, cachedTokens: 0, outputTokens: 0, costUsd: 0 };

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    inputTokens: a.inputTokens + b.inputTokens,
    cachedTokens: a.cachedTokens + b.cachedTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    costUsd: a.costUsd === null || b.costUsd === null ? null : a.costUsd + b.costUsd,
  };
}

export function totalTokens(usage: Usage): number {
  return usage.inputTokens + usage.outputTokens;
}

export interface ToolCall {
  id: string;
  name: string;
  /** JSON as the model wrote it, which may be malformed. */
  input: string;
}

export type Message =
  | { role: "user"; text: string }
  | {
      role: "assistant";
      text: string;
      toolCalls: ToolCall[];
      /** The provider's own form of the turn. Reasoning models want it back unchanged. */
      native?: unknown;
    }
  | { role: "tool"; callId: string; text: string; failed: boolean };

export type JsonSchema = Record<string, unknown>;

export interface ModelRequest {
  system: string;
  messages: Message[];
  tools?: { name: string; description: string; schema: JsonSchema }[];
  /** Asks for a reply that is JSON of this shape. */
  output?: { name: string; schema: JsonSchema };
  maxTokens: number;
  temperature?: number;
  signal?: AbortSignal;
}

export interface ModelReply {
  message: Extract<Message, { role: "assistant" }>;
  /** The reply reached `maxTokens`. */
  cutOff: boolean;
  usage: Usage;
}

export interface Model {
  /** Such as `anthropic/claude-sonnet-5-6`. */
  id: string;
  /** Rejects with a `CoachError` of kind `outage`, `model` or `budget`. */
  complete(request: ModelRequest): Promise<ModelReply>;
}
