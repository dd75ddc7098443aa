import type { Tokens } from "@skills-coach/core";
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
  ...{ input_tokens_details: details, prompt_tokens_details: details },
});
const carrier = z.object({ usage: usageSchema.nullish() });
const eventSchema = carrier.extend({ message: carrier.optional(), response: carrier.optional() });

/** What one reply used, in any of the three protocols. A stream repeats its counts, and the highest is the final one. */
export function tokensOf(reply: string): Tokens {
  const lines = reply.split("\n").filter((line) => line.includes('"usage"'));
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
    costUsd: most((usage) => usage.cost) || undefined,
  };
}
