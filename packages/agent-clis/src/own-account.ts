import { existsSync } from "node:fs";
import { CoachError, type OwnLogin } from "@skills-coach/core";
import { type CliName, clis } from "./clis.js";

/**
 * How a CLI that is named as a model pays: with an API key from the environment, or by the login that it has stored.
 * A login is only looked for here. The CLI alone opens it.
 */
export function accountOf(
  name: CliName,
  env: NodeJS.ProcessEnv,
): { login: Omit<OwnLogin, "model"> } | { keyVariable: string } {
  const { account, program } = clis[name];
  if (!account) throw new CoachError("input", `${program} has no login of its own.`);
  const { folder, file, advice } = account.locate(env);
  const keyVariable = account.keyVariables.find((variable) => env[variable]?.trim());
  const isSignedIn = existsSync(file) || Boolean(env[account.tokenVariable]);
  // Another vendor's gateway gets the key that was set for it.
  if (keyVariable && (env[account.urlVariable] || !isSignedIn)) return { keyVariable };
  if (isSignedIn || (account.usesKeychain && process.platform === "darwin")) return { login: { folder } };
  throw new CoachError("model", advice);
}
