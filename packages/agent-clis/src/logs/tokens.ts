import type { Tokens } from "@skills-coach/core";
import { amount } from "./fields.js";

/** Anthropic's and OpenClaw's counts of input leave out the cache. */
export function tokensApart(fresh: unknown, written: unknown, read: unknown, output: unknown): Tokens {
  const [cacheWrite, cacheRead] = [amount(written), amount(read)];
  return { input: amount(fresh) + cacheWrite + cacheRead, cacheRead, cacheWrite, output: amount(output) };
}

/** OpenAI's count includes it. */
export function tokensTogether(input: unknown, read: unknown, output: unknown): Tokens {
  return { input: amount(input), cacheRead: amount(read), cacheWrite: 0, output: amount(output) };
}
