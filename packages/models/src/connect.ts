import {
  clip,
  describeIssues,
  type Model,
  type ModelReply,
  type ModelRequest,
  messageOf,
  oneLine,
  usageOf,
  withEstimates,
} from "@skills-coach/core";
import { redact } from "@skills-coach/redactor";
import * as z from "zod";
import type { Endpoint, Send } from "./endpoint.js";
import { findPrice, mostUsageAt, type PriceOptions } from "./prices.js";
import { locateProvider, type Provider, parseModelId } from "./providers.js";
import { createRetrier } from "./retry.js";
import { fetch } from "./transport.js";

export interface ConnectOptions extends PriceOptions {
  baseUrl?: string;
  /** Where the provider's key and address are looked up. */
  env?: NodeJS.ProcessEnv;
  /** For each attempt: 5 minutes, or 30 for a local model. */
  timeoutMs?: number;
  /** After a rate limit, a server error, a lost connection or a timeout. */
  retries?: number;
}

async function protocolOf(provider: Provider, endpoint: Endpoint): Promise<Send> {
  if (provider === "anthropic") return (await import("./anthropic-messages.js")).anthropicMessages(endpoint);
  if (provider === "openai") return (await import("./openai-responses.js")).openaiResponses(endpoint);
  return (await import("./chat-completions.js")).chatCompletions(endpoint, provider === "openrouter");
}

// A count that is no number would switch the spending cap off.
const amount = z.number().min(0);
const replySchema = z.object({
  message: z.object({
    text: z.string(),
    toolCalls: z.array(z.object({ id: z.string(), name: z.string(), input: z.string() })),
  }),
  tokens: z.object({
    input: amount,
    cacheRead: amount,
    cacheWrite: amount,
    output: amount,
    costUsd: amount.nullish(),
  }),
});

/** Connects to a model such as `anthropic/NAME` or `local/NAME`. Sends nothing until it is asked something. */
export async function connectModel(id: string, options: ConnectOptions = {}): Promise<Model> {
  const { provider, name, keyVariable } = parseModelId(id);
  // With no graphics card a long reply takes many minutes, and asking again only starts it over.
  const { timeoutMs = provider === "local" ? 1_800_000 : 300_000, retries = 6 } = options;
  const { baseURL, key } = locateProvider(id, options);
  const endpoint: Endpoint = {
    name,
    apiKey: key || "none",
    baseURL,
    timeout: timeoutMs,
    maxRetries: 0,
    fetch,
  };
  const [send, price] = await Promise.all([protocolOf(provider, endpoint), findPrice(id, options)]);

  // Models that reason refuse a temperature, and no list of them stays current.
  let takesTemperature = true;
  async function sendAsAccepted(request: ModelRequest): ReturnType<Send> {
    const temperature = takesTemperature ? request.temperature : undefined;
    try {
      return await send({ ...request, temperature });
    } catch (error) {
      if (temperature === undefined || Object(error).status !== 400 || !/temperature/i.test(messageOf(error)))
        throw error;
      takesTemperature = false;
      return sendAsAccepted(request);
    }
  }

  async function sendOnce(request: ModelRequest): Promise<ModelReply> {
    // The SDKs leave a listener on the signal for each request, so each gets a signal of its own.
    const signal = request.signal && AbortSignal.any([request.signal]);
    const { tokens, ...reply } = await sendAsAccepted({ ...request, signal });
    const { error } = replySchema.safeParse({ ...reply, tokens });
    if (error) throw new Error(`the reply is malformed (${describeIssues(error)})`);
    const sent = JSON.stringify([request.system, request.messages, request.tools, request.output]);
    return { ...reply, usage: usageOf(withEstimates(tokens, sent, JSON.stringify(reply.message)), price) };
  }

  const persist = createRetrier({
    retries,
    explain({ kind, message }) {
      const cause = clip(oneLine(redact(message, { known: [endpoint.apiKey] })), 400);
      const advice =
        kind === "lasting" ? ` Check the model's name, the address, ${keyVariable} and its balance.` : "";
      return `${id} at ${new URL(baseURL).origin} failed: ${cause}${advice}`;
    },
  });
  const mostUsage = mostUsageAt(price);

  function complete(request: ModelRequest): Promise<ModelReply> {
    let readmit: (() => Promise<void>) | undefined;
    return persist(() => sendOnce(request), {
      signal: request.signal,
      onFailure({ mayBeBilled }) {
        readmit = mayBeBilled ? request.onLost?.(mostUsage(request)) : undefined;
      },
      beforeRetry: async () => readmit?.(),
    });
  }

  return { id, complete, mostUsage };
}
