export interface Usage {
  /** Cached tokens included. */
  inputTokens: number;
  cachedTokens: number;
  outputTokens: number;
  /** Null when the price is unknown. */
  costUsd: number | null;
}

/** What one request used, in the parts that are priced differently. */
export interface Tokens {
  /** Those read from the cache and written to it included. */
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
  /** What the provider says that it charged. */
  costUsd?: number;
}

/** Dollars for one request. */
export type Price = (tokens: Tokens) => number;

export function usageOf(tokens: Tokens, price: Price | null): Usage {
  const costUsd = tokens.costUsd ?? price?.(tokens) ?? null;
  return { inputTokens: tokens.input, cachedTokens: tokens.cacheRead, outputTokens: tokens.output, costUsd };
}

/** How to reach a provider on behalf of an agent CLI, which is never given the credential itself. */
export interface ProviderAccess {
  protocol: "anthropic" | "openai-responses" | "openai-chat";
  /** Up to and including `/v1`, or its like. */
  url: string;
  /** Asked for each request, so that a login that was refreshed meanwhile is picked up. */
  headers(): Record<string, string>;
  /** A subscription's token rather than an API key. */
  isLogin: boolean;
  /** With none, the CLI uses its default. */
  model?: string;
  price: Price | null;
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
  /** Whether the caller will accept a reply, so that a cache keeps only those that it does. */
  isUsable?(text: string): boolean;
  /** Names the request within its run, so that a resumed run can collect an answer that waits in a queue. */
  key?: string;
  maxTokens: number;
  temperature?: number;
  signal?: AbortSignal;
}

export interface ModelReply {
  message: Extract<Message, { role: "assistant" }>;
  /** The reply reached `maxTokens`. */
  cutOff: boolean;
  /** The provider declined to answer, or its filter withheld the answer. */
  refused?: boolean;
  usage: Usage;
}

export interface Model {
  /** Such as `anthropic/claude-sonnet-5-6`. */
  id: string;
  /** Rejects with a `CoachError` of kind `outage`, `model` or `budget`. */
  complete(request: ModelRequest): Promise<ModelReply>;
  /** The most that a request can use, where that can be told beforehand. */
  mostUsage?(request: ModelRequest): Usage;
}
