import { scriptedServer } from "@skills-coach/testkit";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import * as z from "zod";
import { ask, connectModel, findPrice } from "./index.js";

const hello = { system: "Be brief.", messages: [{ role: "user", text: "Hello" }], maxTokens: 50 };
const prompt = {
  name: "sum",
  system: "Add.",
  user: "1+1",
  schema: z.object({ total: z.int().max(9) }),
  maxTokens: 50,
};

async function connect(id, script, options) {
  const server = await scriptedServer(script);
  return { ...server, model: await connectModel(id, { env: server.env, ...options }) };
}

describe.each(["anthropic", "openai", "openrouter", "local"])("%s", (provider) => {
  const id = `${provider}/unlisted`;

  test("answers, counts cached tokens as input, and sends its own key alone", async () => {
    const { model, requests } = await connect(id, () => ({ text: "Hi there" }));
    const { message, usage } = await model.complete(hello);
    expect(message.text).toBe("Hi there");
    const inputTokens = Math.ceil(JSON.stringify(requests[0].body).length / 4);
    expect(usage).toEqual({
      inputTokens,
      cachedTokens: 1,
      outputTokens: 2,
      costUsd: provider === "local" ? 0 : null,
    });
    expect(requests[0]).toMatchObject({ system: "Be brief.", user: "Hello" });
    const keys = JSON.stringify(requests[0].headers).match(/dummy-\w+/g) ?? [];
    expect(keys).toEqual(provider === "local" ? [] : [`dummy-${provider}`]);
  });

  test("carries a tool call and its result", async () => {
    const { model } = await connect(id, ({ toolResults }) =>
      toolResults[0] ? { text: toolResults[0] } : { tool: { name: "look", input: { at: 1 } } },
    );
    const tools = [{ name: "look", description: "Look.", schema: { type: "object" } }];
    const { message } = await model.complete({ ...hello, tools });
    expect(message.toolCalls).toMatchObject([{ name: "look", input: '{"at":1}' }]);
    const result = { role: "tool", callId: message.toolCalls[0].id, text: "seen", failed: false };
    expect(
      (await model.complete({ ...hello, tools, messages: [...hello.messages, message, result] })).message
        .text,
    ).toBe("seen");
  });

  test("validates structured output, asks once more, and then gives up", async () => {
    const replies = [
      { json: { total: 11 } },
      { text: 'Sure: {"total": 2}' },
      { text: '{"to', cutOff: true },
      { text: "no" },
    ];
    const { model, requests } = await connect(id, () => replies.shift());
    expect([await ask(model, prompt), await ask(model, prompt)]).toEqual([{ total: 2 }, null]);
    expect(requests[0].outputFields).toEqual(["total"]);
    expect(requests[3].user).toContain("cut off");
  });

  test("retries a rate limit, and tells an outage from a bad key", async () => {
    const statuses = [429, 200, 500, 500, 401];
    const { model } = await connect(
      id,
      ({ headers }) => ({ status: statuses.shift(), text: `${headers.authorization}` }),
      { retries: 1 },
    );
    await model.complete(hello);
    await expect(model.complete(hello)).rejects.toMatchObject({ kind: "outage" });
    await expect(model.complete(hello)).rejects.toMatchObject({
      kind: "model",
      message: expect.not.stringContaining("dummy"),
    });
  });

  test("gives up on a stalled request", async () => {
    const { model } = await connect(id, () => ({ delayMs: 2000 }), { retries: 0, timeoutMs: 50 });
    await expect(model.complete(hello)).rejects.toMatchObject({ kind: "outage" });
  });

  test("stops sending a temperature once it is refused", async () => {
    const refusal = { status: 400, text: "temperature is not supported" };
    const { model, requests } = await connect(id, ({ body }) =>
      "temperature" in body ? refusal : { text: "ok" },
    );
    for (const _ of [1, 2]) await model.complete({ ...hello, temperature: 0.3 });
    expect(requests).toHaveLength(3);
  });
});

test("the system prompt is marked for caching", async () => {
  const { model, requests } = await connect("anthropic/m", () => ({ text: "ok" }));
  await model.complete(hello);
  expect(requests[0].body.system[0].cache_control).toEqual({ type: "ephemeral" });
});

test("what the environment holds for OpenAI does not reach a local server", async () => {
  for (const name of ["OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_ADMIN_KEY"]) vi.stubEnv(name, "private");
  vi.stubEnv("OPENAI_CUSTOM_HEADERS", "X-Gateway: private\nAuthorization: private");
  onTestFinished(() => vi.unstubAllEnvs());
  const { model, requests } = await connect("local/m", () => ({ text: "ok" }));
  await model.complete(hello);
  expect(JSON.stringify(requests[0].headers)).not.toContain("private");
});

test("a price is the stated one, or else a listed one, and is unknown for a local server with a key", async () => {
  const million = { input: 1e6, cacheRead: 0, cacheWrite: 0, output: 1e6 };
  const costOf = async (id, options) => (await findPrice(id, { env: {}, ...options }))?.(million) ?? null;
  expect(await costOf("openai/unlisted")).toBeNull();
  expect(await costOf("anthropic/claude-sonnet-5-6")).toBe(12);
  expect(await costOf("openai/gpt-4o", { prices: { "openai/gpt-4o": { input: 1, output: 2 } } })).toBe(3);
  expect(await costOf("local/m")).toBe(0);
  expect(await costOf("local/m", { env: { SKILLS_COACH_LOCAL_API_KEY: "key" } })).toBeNull();
});

test("what a provider behind OpenRouter charges to the user's own key counts too", async () => {
  const usage = {
    prompt_tokens: 1,
    completion_tokens: 1,
    cost: 0,
    cost_details: { upstream_inference_cost: 0.29 },
  };
  const raw = JSON.stringify({ choices: [{ message: { content: "ok" } }], usage });
  const { model } = await connect("openrouter/m", () => ({ raw }));
  expect((await model.complete(hello)).usage.costUsd).toBe(0.29);
});
