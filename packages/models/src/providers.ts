import { CoachError } from "@skills-coach/core";

const providers = {
  anthropic: {
    key: "ANTHROPIC_API_KEY",
    urlVariable: "ANTHROPIC_BASE_URL",
    url: "https://api.anthropic.com",
  },
  openai: { key: "OPENAI_API_KEY", urlVariable: "OPENAI_BASE_URL", url: "https://api.openai.com/v1" },
  openrouter: {
    key: "OPENROUTER_API_KEY",
    urlVariable: "OPENROUTER_BASE_URL",
    url: "https://openrouter.ai/api/v1",
  },
  local: { key: "SKILLS_COACH_LOCAL_API_KEY", urlVariable: "SKILLS_COACH_BASE_URL", url: undefined },
};

export type Provider = keyof typeof providers;

export const keyVariables = [
  ...Object.values(providers).map(({ key }) => key),
  "ANTHROPIC_AUTH_TOKEN",
  "CLAUDE_CODE_OAUTH_TOKEN",
  "CODEX_ACCESS_TOKEN",
  "CODEX_API_KEY",
];

export function parseModelId(id: string): { provider: Provider; name: string; keyVariable: string } {
  const [prefix = "", ...rest] = id.split("/");
  const name = rest.join("/");
  if (!Object.hasOwn(providers, prefix) || name === "") {
    const forms = Object.keys(providers).map((provider) => `${provider}/NAME`);
    throw new CoachError(
      "input",
      `"${id}" does not name a model. Write one of ${forms.join(", ")}, claude-code or codex.`,
    );
  }
  const provider = prefix as Provider;
  return { provider, name, keyVariable: providers[provider].key };
}

/** The address and key of a model's provider. */
export function locateProvider(
  id: string,
  options: { baseUrl?: string; env?: NodeJS.ProcessEnv },
): { baseURL: string; key?: string } {
  const { env = process.env } = options;
  const { provider, keyVariable } = parseModelId(id);
  const { urlVariable, url } = providers[provider];
  const baseURL = options.baseUrl ?? (env[urlVariable] || url);
  if (!baseURL || !/^https?:\/\/./.test(baseURL) || !URL.canParse(baseURL)) {
    throw new CoachError(
      "input",
      `${id} needs its server's address, such as --base-url http://127.0.0.1:8080/v1.`,
    );
  }
  const key = env[keyVariable]?.trim();
  if (!key && provider !== "local") throw new CoachError("model", `${id} needs a key. Set ${keyVariable}.`);
  return { baseURL: baseURL.replace(/\/$/, ""), key };
}
