import { type ModelRequest, type Price, type Tokens, type Usage, usageOf } from "@skills-coach/core";
import { reasoningTokens } from "./endpoint.js";
import { parseModelId } from "./providers.js";

/** Null when the price is unknown. A local model costs nothing. */
export async function findPrice(id: string): Promise<Price | null> {
  const { provider, name } = parseModelId(id);
  if (provider === "local") return () => 0;
  const { calcPrice } = await import("@pydantic/genai-prices");
  const price = ({ input, cacheRead, cacheWrite, output }: Tokens) =>
    calcPrice(
      {
        input_tokens: input,
        cache_read_tokens: cacheRead,
        cache_write_tokens: cacheWrite,
        output_tokens: output,
      },
      name,
      { providerId: provider },
    );
  if (!price({ input: 1, cacheRead: 0, cacheWrite: 0, output: 1 })) return null;
  return (tokens) => price(tokens)?.total_price ?? 0;
}

/** No token is shorter than a byte, all input may be written to the cache, and a reply may use its whole limit. */
export function mostUsageAt(price: Price | null): (request: ModelRequest) => Usage {
  return ({ system, messages, tools, output, maxTokens }) => {
    const input = Buffer.byteLength(JSON.stringify([system, messages, tools, output]));
    return usageOf({ input, cacheRead: 0, cacheWrite: input, output: maxTokens + reasoningTokens }, price);
  };
}
