import type { ConnectOptions } from "./connect.js";
import { locateProvider, parseModelId } from "./providers.js";
import { fetch } from "./transport.js";

/** Some servers give the time of the request as a model's, and new ids for its permissions. */
function isVolatile(key: string, value: unknown): boolean {
  if (key === "created") return Math.abs(Number(value) - Date.now() / 1000) < 60;
  return key === "permission" || key === "status";
}

/**
 * What a local server says of the weights behind a name, since any weights can be given any name. Empty for a hosted
 * model, and for a server that does not say.
 */
export async function describeServedModel(id: string, options: ConnectOptions): Promise<string> {
  const { provider, name } = parseModelId(id);
  if (provider !== "local") return "";
  const { baseURL, key = "none" } = locateProvider(id, options);
  try {
    const headers = { authorization: `Bearer ${key}` };
    const reply = await fetch(`${baseURL}/models`, {
      method: "GET",
      headers,
      signal: AbortSignal.timeout(5000),
    });
    const { data } = Object(await reply.json());
    const named = data.filter((model: { id: string }) => [name, `${name}:latest`].includes(model.id));
    return JSON.stringify(named.length > 0 ? named : data, (key, value) =>
      isVolatile(key, value) ? undefined : value,
    );
  } catch {
    return "";
  }
}
