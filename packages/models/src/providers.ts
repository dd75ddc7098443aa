import { CoachError } from "@skills-coach/core";

export const providers = {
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

export const keyVariables = Object.values(providers).map(({ key }) => key);

export function parseModelId(id: string): { provider: Provider; name: string; keyVariable: string } {
  const [prefix = "", ...rest] = id.split("/");
  const name = rest.join("/");
  if (!Object.hasOwn(providers, prefix) || name === "") {
    const forms = Object.keys(providers).map((provider) => `${provider}/NAME`);
    throw new CoachError("input", `"${id}" does not name a model. Write one of ${forms.join(", ")}.`);
  }
  const provider = prefix as Provider;
  return { provider, name, keyVariable: providers[provider].key };
}
