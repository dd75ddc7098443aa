import { type CliName, clis, findCli, findLogin, runCli } from "@skills-coach/agent-clis";
import { CoachError, type Model, type ProviderAccess, type Sandbox } from "@skills-coach/core";
import { inWorkspace } from "@skills-coach/sandbox";
import type { ConnectOptions } from "./connect.js";
import { findPrice } from "./prices.js";
import { locateProvider, type Provider, parseModelId } from "./providers.js";

/** For `claude-code` or `codex`, with or without `/MODEL` after it, the CLI whose login it uses. */
export function cliOf(id: string): "claude-code" | "codex" | undefined {
  return (["claude-code", "codex"] as const).find((cli) => id === cli || id.startsWith(`${cli}/`));
}

/** OpenRouter and local servers may speak any of the protocols. */
const protocols: Partial<Record<Provider, ProviderAccess["protocol"]>> = {
  anthropic: "anthropic",
  openai: "openai-responses",
};

export function canRunOn(cli: CliName, id: string): boolean {
  if (cliOf(id)) return cliOf(id) === cli;
  const protocol = protocols[parseModelId(id).provider];
  return !protocol || clis[cli].protocols.includes(protocol);
}

/** How an agent CLI reaches the named model: by its own login, or by a provider's key. */
export async function accessFor(cli: CliName, id: string, options: ConnectOptions): Promise<ProviderAccess> {
  const { env = process.env } = options;
  if (!canRunOn(cli, id))
    throw new CoachError("input", `The ${cli} agent can't run on ${id}. Name another with --agent-model.`);
  findCli(cli, env);
  const login = cliOf(id);
  if (login) return { ...findLogin(login, env), model: id.slice(login.length + 1) || undefined, price: null };
  const { provider, name } = parseModelId(id);
  const { baseURL, key = "none" } = locateProvider(id, options);
  return {
    protocol: protocols[provider] ?? clis[cli].protocols[0] ?? "openai-chat",
    url: provider === "anthropic" ? `${baseURL}/v1` : baseURL,
    headers: (): Record<string, string> =>
      provider === "anthropic" ? { "x-api-key": key } : { authorization: `Bearer ${key}` },
    isLogin: false,
    model: name,
    price: await findPrice(id),
  };
}

/** Claude Code or Codex as a plain model, on the user's login. It answers single questions and calls no tools. */
export async function connectCliModel(
  id: string,
  options: ConnectOptions & { sandbox(): Promise<Sandbox> },
): Promise<Model> {
  const { env = process.env, timeoutMs = 300_000 } = options;
  const cli = cliOf(id);
  if (!cli) throw new CoachError("input", `${id} is neither claude-code nor codex.`);
  const access = await accessFor(cli, id, options);
  return {
    id,
    async complete({ system, messages, output, signal }) {
      const shape = output
        ? [`Reply with nothing but JSON that fits this schema: ${JSON.stringify(output.schema)}`]
        : [];
      // A prompt that starts with a slash would be taken for a command.
      const prompt = ["The request:", ...messages.map(({ text }) => text), ...shape].join("\n\n");
      const sandbox = await options.sandbox();
      const { status, error, answer, usage } = await inWorkspace(new Map(), (workspace) =>
        runCli(
          { cli, access, prompt, system, workspace, cwd: workspace, maxTurns: 3, timeoutMs, env, signal },
          sandbox,
        ),
      );
      if (status !== "finished")
        throw new CoachError("outage", error ?? `${cli} gave no answer (${status}).`);
      return { message: { role: "assistant", text: answer, toolCalls: [] }, cutOff: false, usage };
    },
  };
}
