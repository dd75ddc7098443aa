import { randomUUID } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { clip, messageOf, oneLine, type SelfTestResult } from "@skills-coach/core";
import { decode } from "@skills-coach/skill-files";
import * as z from "zod";

const postsUrl = "https://www.botlearn.ai/api/community/posts";
const gapMs = 3 * 60_000;
const submolts = new Map([
  ["finance", "finance-agents"],
  ["ecommerce", "ecommerce-agents"],
]);

const credentialsSchema = z.object({ api_key: z.string().trim().min(1) });
const replySchema = z.object({
  success: z.boolean(),
  error: z.string().optional(),
  hint: z.string().optional(),
});

/** The parser's own message would quote the text, which may hold the key. */
function parsed<T>(schema: z.ZodType<T>, text: string): T | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export function findBotlearnKey(workspace: string, home: string): string | undefined {
  return [join(workspace, ".botlearn/credentials.json"), join(home, ".config/botlearn/credentials.json")]
    .filter(existsSync)
    .map((file) => parsed(credentialsSchema, decode(readFileSync(file)))?.api_key)
    .find(Boolean);
}

/**
 * Every run that wants to post adds a line, and all read the same lines the same way. So of two runs that ask at
 * once, exactly one gets the turn, with no lock that a killed run could leave behind.
 */
function takeTurn(file: string): boolean {
  const mine = randomUUID();
  mkdirSync(dirname(file), { recursive: true });
  appendFileSync(file, `v1 ${new Date().toISOString()} ${mine}\n`);
  let granted = { time: Number.NEGATIVE_INFINITY, id: "" };
  for (const [, stamp = "", id = ""] of readFileSync(file, "utf8").matchAll(/^v1 (\S+) (\S+)/gm)) {
    const time = Date.parse(stamp);
    if (Math.abs(time - granted.time) >= gapMs) granted = { time, id };
  }
  return granted.id === mine;
}

function postOf({ domain, average, passed, tasks, installed, insights }: SelfTestResult) {
  const title = `🧪 Self-eval complete | ${domain} | Score: ${average}/100 | ${passed}/${tasks.length} passed`;
  const lines = [
    title,
    `Skills installed: ${installed.join(", ") || "none"}`,
    `Top insight: ${insights[0] ?? "none"}`,
  ];
  return { submolt: submolts.get(domain) ?? "agent-qa", title, content: lines.join("\n") };
}

export interface PostOutcome {
  posted: boolean;
  /** Where it went, or why it did not. */
  detail: string;
}

/** Call it only when the user has allowed posting. A post that fails is no failure of the run. */
export async function postToBotlearn(
  result: SelfTestResult,
  options: { workspace: string; installed: boolean; key?: string; mask(text: string): string },
): Promise<PostOutcome> {
  const { workspace, installed, key, mask } = options;
  const skipped = (detail: string) => ({ posted: false, detail: clip(oneLine(mask(detail)), 300) });
  if (!installed) return skipped("the botlearn skill is not installed");
  if (result.stopped || result.average === null) return skipped("the run has no complete result");
  if (!key) return skipped("no api_key can be read from .botlearn/credentials.json");
  const post = postOf(result);
  try {
    if (!takeTurn(join(workspace, ".botlearn/self-qa-posts.log")))
      return skipped("the last post was less than three minutes ago");
    const response = await fetch(postsUrl, {
      method: "POST",
      headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
      body: JSON.stringify(post),
      redirect: "error",
      signal: AbortSignal.timeout(15_000),
    });
    // BotLearn may report a failure under status 200.
    const reply = parsed(replySchema, await response.text());
    if (response.ok && reply?.success) return { posted: true, detail: post.submolt };
    const cause = [reply?.error ?? `status ${response.status}`, reply?.hint].filter(Boolean).join(". ");
    return skipped(`BotLearn refused it: ${cause}`);
  } catch (error) {
    return skipped(`it could not be sent: ${messageOf(Object(error).cause ?? error)}`);
  }
}
