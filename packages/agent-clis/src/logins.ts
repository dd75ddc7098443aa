import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { CoachError, type ProviderAccess, parseJsonInput } from "@skills-coach/core";
import * as z from "zod";

type Login = Omit<ProviderAccess, "model" | "price">;

const claudeSchema = z.object({
  claudeAiOauth: z.object({ accessToken: z.string(), expiresAt: z.number().nullish() }).optional(),
});

const codexSchema = z.object({
  OPENAI_API_KEY: z.string().nullish(),
  tokens: z.object({ access_token: z.string(), account_id: z.string().nullish() }).nullish(),
});

/** The parser's own message would quote the file, and so the credential. */
function readSecret<T>(schema: z.ZodType<T>, text: string, where: string): T {
  try {
    return parseJsonInput(schema, text, where);
  } catch {
    throw new CoachError("model", `The login in ${where} can't be read. Log in again.`);
  }
}

function storedClaudeToken(env: NodeJS.ProcessEnv): string | undefined {
  const file = join(env.CLAUDE_CONFIG_DIR ?? join(env.HOME ?? homedir(), ".claude"), ".credentials.json");
  let text = existsSync(file) ? readFileSync(file, "utf8") : "{}";
  if (process.platform === "darwin" && text === "{}") {
    try {
      text = execFileSync("security", ["find-generic-password", "-s", "Claude Code-credentials", "-w"], {
        stdio: "pipe",
      }).toString();
    } catch {
      // The keychain holds no login.
    }
  }
  const login = readSecret(claudeSchema, text, file).claudeAiOauth;
  if (login?.expiresAt && login.expiresAt < Date.now()) {
    throw new CoachError(
      "model",
      "Claude Code's login has expired. Start claude once to renew it, or set CLAUDE_CODE_OAUTH_TOKEN from `claude setup-token`.",
    );
  }
  return login?.accessToken;
}

function claudeLogin(env: NodeJS.ProcessEnv): Login {
  const token = () => env.CLAUDE_CODE_OAUTH_TOKEN || storedClaudeToken(env);
  const endpoint = {
    protocol: "anthropic",
    url: `${env.ANTHROPIC_BASE_URL || "https://api.anthropic.com"}/v1`,
  } as const;
  const key = env.ANTHROPIC_API_KEY;
  if (token()) return { ...endpoint, isLogin: true, headers: () => ({ authorization: `Bearer ${token()}` }) };
  if (key) return { ...endpoint, isLogin: false, headers: () => ({ "x-api-key": key }) };
  throw new CoachError(
    "model",
    "Claude Code is not logged in. Start claude and log in, or set ANTHROPIC_API_KEY.",
  );
}

function codexLogin(env: NodeJS.ProcessEnv): Login {
  const file = join(env.CODEX_HOME ?? join(env.HOME ?? homedir(), ".codex"), "auth.json");
  const read = () => readSecret(codexSchema, existsSync(file) ? readFileSync(file, "utf8") : "{}", file);
  const protocol = "openai-responses";
  if (read().tokens) {
    const headers = () => {
      const { tokens } = read();
      return {
        authorization: `Bearer ${tokens?.access_token}`,
        "chatgpt-account-id": tokens?.account_id ?? "",
      };
    };
    return {
      protocol,
      url: env.OPENAI_BASE_URL || "https://chatgpt.com/backend-api/codex",
      isLogin: true,
      headers,
    };
  }
  const key = read().OPENAI_API_KEY || env.OPENAI_API_KEY;
  if (!key)
    throw new CoachError("model", "Codex is not logged in. Run `codex login`, or set OPENAI_API_KEY.");
  const url = env.OPENAI_BASE_URL || "https://api.openai.com/v1";
  return { protocol, url, isLogin: false, headers: () => ({ authorization: `Bearer ${key}` }) };
}

/** A CLI's own login. It is only read: a refresh token works once, so using it would log the user out. */
export function findLogin(cli: "claude-code" | "codex", env: NodeJS.ProcessEnv): Login {
  return cli === "codex" ? codexLogin(env) : claudeLogin(env);
}
