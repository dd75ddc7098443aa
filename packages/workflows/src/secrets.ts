import { keyVariables, parseModelId } from "@skills-coach/models";
import { isPlainValue, secretValues } from "@skills-coach/redactor";
import type { CoachOptions } from "./options.js";

/** The keys and tokens that we use ourselves. No command of a skill's or a model's is given one. */
export const credentialVariables = [
  ...keyVariables,
  ...["GH_TOKEN", "GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"],
];

/** The values that must reach no log, store, request or pull request. Every command uses this one list. */
export function knownSecrets({ config, env = process.env }: Pick<CoachOptions, "config" | "env">): string[] {
  // Local servers take a placeholder for a key, such as their own name.
  const isPlaceholder = (name: string) =>
    name === parseModelId("local/any").keyVariable && isPlainValue(env[name] ?? "");
  const names = [...credentialVariables.filter((name) => !isPlaceholder(name)), ...config.sandbox.variables];
  const stated = (config.secret_variables ?? []).flatMap((name) => env[name]?.trim() || []);
  return [...secretValues(names, env), ...stated];
}
