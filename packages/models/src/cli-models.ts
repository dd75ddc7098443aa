import { accountOf, type CliName, type CliRequest, clis, findCli, runCli } from "@skills-coach/agent-clis";
import { CoachError, type Hold, type Model, type ProviderAccess, type Sandbox } from "@skills-coach/core";
import { inWorkspace } from "@skills-coach/sandbox";
import type { ConnectOptions } from "./connect.js";
import { pricesOf } from "./prices.js";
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

async function accessByKey(cli: CliName, id: string, options: ConnectOptions): Promise<ProviderAccess> {
  const { provider, name } = parseModelId(id);
  const { baseURL, key = "none" } = locateProvider(id, options);
  return {
    protocol: protocols[provider] ?? clis[cli].protocols[0] ?? "openai-chat",
    url: provider === "anthropic" ? `${baseURL}/v1` : baseURL,
    headers: provider === "anthropic" ? { "x-api-key": key } : { authorization: `Bearer ${key}` },
    model: name,
    priceOf: await pricesOf(id, options),
  };
}

/** How an agent CLI reaches the named model: by its own login, or by a provider's key. */
export async function accessFor(
  cli: CliName,
  id: string,
  options: ConnectOptions,
): Promise<CliRequest["access"]> {
  const { env = process.env, prices } = options;
  if (!canRunOn(cli, id))
    throw new CoachError("input", `The ${cli} agent can't run on ${id}. Name another with --agent-model.`);
  findCli(cli, env);
  if (!cliOf(id)) return accessByKey(cli, id, options);
  const model = id.slice(cli.length + 1) || undefined;
  const account = accountOf(cli, env);
  if ("login" in account) return { ...account.login, model };
  const key = env[account.keyVariable]?.trim();
  const anyModel = `${clis[cli].account?.provider}/any`;
  const access = await accessByKey(cli, anyModel, {
    prices,
    env: { ...env, [parseModelId(anyModel).keyVariable]: key },
  });
  const isBearer = account.keyVariable === "ANTHROPIC_AUTH_TOKEN";
  return { ...access, model, headers: isBearer ? { authorization: `Bearer ${key}` } : access.headers };
}

/** Claude Code or Codex as a plain model, on the user's login. It answers single questions and calls no tools. */
export async function connectCliModel(
  id: string,
  options: ConnectOptions & { sandbox(): Promise<Sandbox>; hold?: Hold },
): Promise<Model> {
  const { env = process.env, timeoutMs = 300_000, hold } = options;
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
          {
            cli,
            access,
            prompt,
            system,
            workspace,
            cwd: workspace,
            maxTurns: 3,
            timeoutMs,
            env,
            signal,
            hold,
          },
          sandbox,
        ),
      );
      if (status !== "finished")
        throw new CoachError("outage", error ?? `${cli} gave no answer (${status}).`);
      return { message: { role: "assistant", text: answer, toolCalls: [] }, cutOff: false, usage };
    },
  };
}
