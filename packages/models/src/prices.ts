import type { Tokens } from "./endpoint.js";
import { parseModelId } from "./providers.js";

/** Dollars for a number of tokens. */
export type Price = (tokens: Tokens) => number;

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
