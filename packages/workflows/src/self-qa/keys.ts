import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { CoachError } from "@skills-coach/core";
import { locateProvider } from "@skills-coach/models";
import { redact } from "@skills-coach/redactor";
import { decode } from "@skills-coach/skill-files";
import { knownSecrets } from "../secrets.js";
import type { SelfQaOptions } from "./options.js";

export const homeOf = ({ env = process.env }: SelfQaOptions) => env.HOME ?? homedir();

/** Only the key is taken from the files, so nothing in a workspace can say where it goes. */
function keyIn(file: string): string | undefined {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return undefined;
  const lines = decode(readFileSync(file)).split("\n");
  const line = lines.findLast((text) => /^\s*(export\s+)?OPENROUTER_API_KEY\s*=/.test(text)) ?? "";
  return Object.values(parseEnv(line.trim().replace(/\s*=\s*/, "=")))[0];
}

export function findOpenRouterKey(options: SelfQaOptions): string | undefined {
  const { env = process.env } = options;
  const files = [join(homeOf(options), ".config/openclaw/env"), join(options.path, ".env.local")];
  return [options.openRouterKey, env.OPENROUTER_API_KEY, ...files.map(keyIn)]
    .map((key) => key?.trim())
    .find(Boolean);
}

/** Where requests meant for OpenRouter go, and whether that is OpenRouter. */
export function openRouterAddress({ env = process.env }: SelfQaOptions, baseUrl?: string) {
  const address = baseUrl ?? (env.OPENROUTER_BASE_URL?.trim() || undefined);
  if (address && !(/^https?:\/\//.test(address) && URL.canParse(address))) {
    const setting = baseUrl ? "--base-url" : "OPENROUTER_BASE_URL";
    throw new CoachError("input", `${setting} must be an address such as http://127.0.0.1:8080/v1.`);
  }
  const { baseURL } = locateProvider("openrouter/any", {
    baseUrl: address,
    env: { OPENROUTER_API_KEY: "none" },
  });
  return { url: baseURL, isOpenRouter: new URL(baseURL).origin === "https://openrouter.ai" };
}

export function needsOpenRouterKey(options: SelfQaOptions): boolean {
  return openRouterAddress(options).isOpenRouter;
}

/** The environment for a model at that address: with the key for openrouter.ai, and with a stand-in elsewhere. */
export function openRouterEnv(options: SelfQaOptions, baseUrl?: string): NodeJS.ProcessEnv {
  const { env = process.env } = options;
  const { url, isOpenRouter } = openRouterAddress(options, baseUrl);
  const key = isOpenRouter ? findOpenRouterKey(options) : "none";
  return { ...env, OPENROUTER_BASE_URL: url, OPENROUTER_API_KEY: key };
}

/** Shows the OpenRouter key by its last four characters, and removes every other secret. */
export function createMask(options: SelfQaOptions, more: readonly string[]): (text: string) => string {
  const key = findOpenRouterKey(options) ?? "";
  const known = [key, ...more, ...knownSecrets(options)];
  const shown = `sk-or-...${key.slice(-4)}`;
  return (text) => redact(key.length >= 16 ? text.replaceAll(key, () => shown) : text, { known });
}
