import { estimateTokens } from "./text.js";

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

/** With a key of the user's own at OpenRouter, `cost` is only the fee, and the upstream provider charges the rest. */
export function reportedCost(usage: {
  cost?: number | null;
  is_byok?: boolean | null;
  cost_details?: { upstream_inference_cost?: number | null } | null;
}): number | undefined {
  const own = usage.cost ?? undefined;
  const upstream = usage.cost_details?.upstream_inference_cost ?? 0;
  return usage.is_byok || upstream > (own ?? 0) ? (own ?? 0) + upstream : own;
}

/** Where a server counts no tokens, they are estimated from the texts. */
export function withEstimates(tokens: Tokens, sent: string, received: string): Tokens {
  return {
    ...tokens,
    input: tokens.input || estimateTokens(sent),
    output: tokens.output || estimateTokens(received),
  };
}

export function usageOf(tokens: Tokens, price: Price | null): Usage {
  const costUsd = tokens.costUsd ?? price?.(tokens) ?? null;
  return { inputTokens: tokens.input, cachedTokens: tokens.cacheRead, outputTokens: tokens.output, costUsd };
}

/** How to reach a provider on behalf of an agent CLI, which is never given the key itself. */
export interface ProviderAccess {
  protocol: "anthropic" | "openai-responses" | "openai-chat";
  /** Up to and including `/v1`, or its like. */
  url: string;
  headers: Record<string, string>;
  /** With none, the CLI uses its default. */
  model?: string;
  priceOf(model: string): Price | null;
}

/** An agent CLI signs in by itself, with the login that it keeps in this folder. */
export interface OwnLogin {
  folder: string;
  model?: string;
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

/** Counts an attempt that gave no usable reply, but may be billed. Gives what to await before another attempt. */
export type OnLost = (usage: Usage) => () => Promise<void>;

/** Runs paid work under a cap. Work of one `kind` costs about the same, and never more than `most`. */
export type Hold = <T extends { usage: Usage }>(
  kind: string,
  most: Usage,
  work: (onLost: OnLost) => Promise<T>,
) => Promise<T>;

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
  onLost?: OnLost;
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

/** Why a reply says nothing about the work, if it does not. Such a reply is never scored or kept. */
export function faultOf({
  message,
  cutOff,
  refused,
}: ModelReply): "refused" | "cut off" | "empty" | undefined {
  if (refused) return "refused";
  if (cutOff) return "cut off";
  return message.text.trim() === "" && message.toolCalls.length === 0 ? "empty" : undefined;
}

export interface Model {
  /** Such as `anthropic/claude-sonnet-5-6`. */
  id: string;
  /** Rejects with a `CoachError` of kind `outage`, `model` or `budget`. */
  complete(request: ModelRequest): Promise<ModelReply>;
  /** The most that a request can use, where that can be told beforehand. */
  mostUsage?(request: ModelRequest): Usage;
}
