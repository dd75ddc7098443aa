import { type ModelRequest, type Price, type Tokens, type Usage, usageOf } from "@skills-coach/core";
import { reasoningTokens } from "./endpoint.js";
import { parseModelId } from "./providers.js";

/** Dollars for a million tokens. Cached input costs as much as any other, unless it is stated. */
interface Rates {
  input: number;
  output: number;
  cached?: number;
}

export interface PriceOptions {
  /** By model id. They come before any list. */
  prices?: Record<string, Rates>;
  env?: NodeJS.ProcessEnv;
}

/** From Anthropic's price list of January 2027, for the models that the price library lacks. */
const newerModels: Record<string, Rates> = {
  "anthropic/claude-fable-5-2": { input: 8, output: 40, cached: 0.2 },
  "anthropic/claude-opus-5-6": { input: 4, output: 20, cached: 0.2 },
  "anthropic/claude-sonnet-5-6": { input: 2, output: 10, cached: 0.1 },
};
const cacheWriteSurcharge = 0.25;

function priceAt({ input, output, cached = input }: Rates): Price {
  return (tokens) => {
    const fresh = tokens.input - tokens.cacheRead + cacheWriteSurcharge * tokens.cacheWrite;
    return (fresh * input + tokens.cacheRead * cached + tokens.output * output) / 1e6;
  };
}

/** What the dollar cap charges for a model of unknown price: more than the dearest in common use. */
export const cautiousPrice = priceAt({ input: 10, output: 50, cached: 1 });

/** Gives the price of each of a provider's models by its name, or null where that is unknown. */
export async function pricesOf(
  id: string,
  { prices, env = process.env }: PriceOptions = {},
): Promise<(name: string) => Price | null> {
  const { provider, keyVariable } = parseModelId(id);
  const library = provider === "local" ? undefined : await import("@pydantic/genai-prices");
  return (name) => {
    const rates = prices?.[`${provider}/${name}`] ?? newerModels[`${provider}/${name}`];
    if (rates) return priceAt(rates);
    // A server that wants a key may well be a paid one.
    if (!library) return env[keyVariable] ? null : () => 0;
    const price = ({ input, cacheRead, cacheWrite, output }: Tokens) =>
      library.calcPrice(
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
  };
}

/** Null when the price is unknown. A local server that takes no key costs nothing. */
export async function findPrice(id: string, options?: PriceOptions): Promise<Price | null> {
  return (await pricesOf(id, options))(parseModelId(id).name);
}

/** No token is shorter than a byte, all input may be written to the cache, and a reply may use its whole limit. */
export function mostUsageAt(price: Price | null): (request: ModelRequest) => Usage {
  return ({ system, messages, tools, output, maxTokens }) => {
    const input = Buffer.byteLength(JSON.stringify([system, messages, tools, output]));
    return usageOf({ input, cacheRead: 0, cacheWrite: input, output: maxTokens + reasoningTokens }, price);
  };
}
