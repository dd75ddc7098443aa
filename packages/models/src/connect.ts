import {
  CoachError,
  clip,
  type Model,
  type ModelRequest,
  messageOf,
  oneLine,
  usageOf,
} from "@skills-coach/core";
import { redact } from "@skills-coach/redactor";
import type { Endpoint, Send } from "./endpoint.js";
import { findPrice } from "./prices.js";
import { locateProvider, type Provider, parseModelId } from "./providers.js";
import { fetch } from "./transport.js";

export interface ConnectOptions {
  baseUrl?: string;
  /** Where the provider's key and address are looked up. */
  env?: NodeJS.ProcessEnv;
  /** For each attempt. */
  timeoutMs?: number;
  /** After a rate limit, a server error, a lost connection or a timeout. */
  retries?: number;
}

async function protocolOf(provider: Provider, endpoint: Endpoint): Promise<Send> {
  if (provider === "anthropic") return (await import("./anthropic-messages.js")).anthropicMessages(endpoint);
  if (provider === "openai") return (await import("./openai-responses.js")).openaiResponses(endpoint);
  return (await import("./chat-completions.js")).chatCompletions(endpoint, provider === "openrouter");
}

const statusOf = (error: unknown): unknown => Object(error).status;

/** A bad key, an empty balance or an unknown model will fail every request, so it stops the run. */
function isLasting(error: unknown): boolean {
  if ([401, 402, 403, 404].includes(Number(statusOf(error)))) return true;
  return /credit balance|exceeded your current quota/i.test(messageOf(error));
}

/** Connects to a model such as `anthropic/NAME` or `local/NAME`. Sends nothing until it is asked something. */
export async function connectModel(id: string, options: ConnectOptions = {}): Promise<Model> {
  const { timeoutMs = 300_000, retries = 4 } = options;
  const { provider, name, keyVariable } = parseModelId(id);
  const { baseURL, key } = locateProvider(id, options);
  const endpoint = { name, apiKey: key || "none", baseURL, timeout: timeoutMs, maxRetries: retries, fetch };
  const [send, price] = await Promise.all([protocolOf(provider, endpoint), findPrice(id)]);

  // Models that reason refuse a temperature, and no list of them stays current.
  let takesTemperature = true;
  async function sendAsAccepted(request: ModelRequest): ReturnType<Send> {
    const temperature = takesTemperature ? request.temperature : undefined;
    try {
      return await send({ ...request, temperature });
    } catch (error) {
      if (temperature === undefined || statusOf(error) !== 400 || !/temperature/i.test(messageOf(error)))
        throw error;
      takesTemperature = false;
      return sendAsAccepted(request);
    }
  }

  return {
    id,
    async complete(request) {
      try {
        // The SDKs leave a listener on the signal for each request, so each gets a signal of its own.
        const signal = request.signal && AbortSignal.any([request.signal]);
        const { tokens, ...reply } = await sendAsAccepted({ ...request, signal });
        return { ...reply, usage: usageOf(tokens, price) };
      } catch (error) {
        request.signal?.throwIfAborted();
        const cause = clip(oneLine(redact(messageOf(error), { known: [endpoint.apiKey] })), 400);
        const message = `${id} at ${new URL(baseURL).origin} failed: ${cause}`;
        if (!isLasting(error)) throw new CoachError("outage", message);
        throw new CoachError("model", `${message} Check the model's name, the address and ${keyVariable}.`);
      }
    },
  };
}
