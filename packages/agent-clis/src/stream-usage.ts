import {
  type ProviderAccess,
  reportedCost,
  type Tokens,
  type Usage,
  usageOf,
  withEstimates,
} from "@skills-coach/core";
import * as z from "zod";
import { parseLines, recordsOf } from "./records.js";

const amount = z.number().nullish();
const details = z.object({ cached_tokens: amount, cache_write_tokens: amount }).nullish();
const usageSchema = z.object({
  ...{
    input_tokens: amount,
    output_tokens: amount,
    cache_read_input_tokens: amount,
    cache_creation_input_tokens: amount,
  },
  ...{ prompt_tokens: amount, completion_tokens: amount, cost: amount },
  is_byok: z.boolean().nullish(),
  cost_details: z.object({ upstream_inference_cost: amount }).nullish(),
  ...{ input_tokens_details: details, prompt_tokens_details: details },
});
const carrier = z.object({ usage: usageSchema.nullish() });
const eventSchema = carrier.extend({ message: carrier.optional(), response: carrier.optional() });

/** What one reply used, in any of the three protocols. A stream repeats its counts, and the highest is the final one. */
function tokensOf(reply: string): Tokens {
  // A reply that is no stream may be laid out over many lines.
  const text = reply.trimStart().startsWith("{") ? reply.replaceAll("\n", "") : reply;
  const lines = text.split("\n").filter((line) => line.includes('"usage"'));
  const events = recordsOf(
    eventSchema,
    parseLines(lines.map((line) => line.replace(/^data:/, "")).join("\n")),
  );
  const counts = events.flatMap(
    ({ usage, message, response }) => usage ?? message?.usage ?? response?.usage ?? [],
  );
  const most = (pick: (usage: z.infer<typeof usageSchema>) => number | null | undefined) =>
    Math.max(0, ...counts.map((usage) => pick(usage) ?? 0));
  // Anthropic counts cached tokens beside the input, and the others within it.
  const [read, written] = [
    most((usage) => usage.cache_read_input_tokens),
    most((usage) => usage.cache_creation_input_tokens),
  ];
  return {
    input: most((usage) => usage.input_tokens ?? usage.prompt_tokens) + read + written,
    cacheRead:
      read + most((usage) => (usage.input_tokens_details ?? usage.prompt_tokens_details)?.cached_tokens),
    cacheWrite: written + most((usage) => usage.input_tokens_details?.cache_write_tokens),
    output: most((usage) => usage.output_tokens ?? usage.completion_tokens),
    costUsd: most(reportedCost) || undefined,
  };
}

const requestSchema = z.object({
  model: z.string().optional(),
  max_tokens: amount,
  max_output_tokens: amount,
  max_completion_tokens: amount,
  n: amount,
});

/** The longest reply that current models write. */
const mostOutput = 128_000;
const streamEnd = /"(message_stop|response\.(completed|incomplete|failed))"|\[DONE\]|^\s*\{[\s\S]*\}\s*$/;

/** Prices a request by the model that it names, which need not be the one that the run does. */
export function meterOf(body: string, access: ProviderAccess) {
  const [request = {}] = recordsOf(requestSchema, parseLines(body.replaceAll("\n", "")));
  const price = request.model === undefined ? null : access.priceOf(request.model);
  const limit =
    request.max_tokens ?? request.max_output_tokens ?? request.max_completion_tokens ?? mostOutput;
  const input = Buffer.byteLength(body);
  const output = Math.max(0, limit) * Math.max(1, request.n ?? 1);
  return {
    kind: `gateway ${request.model}`,
    most: usageOf({ input, cacheRead: 0, cacheWrite: input, output }, price),
    usageOf(reply: string): Usage {
      const tokens = withEstimates(tokensOf(reply), body, reply);
      // The provider may write on after the client has hung up.
      return usageOf(
        streamEnd.test(reply) ? tokens : { ...tokens, output: Math.max(output, tokens.output) },
        price,
      );
    },
  };
}
