import type { Price, Tokens } from "@skills-coach/core";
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
