import { range, sum } from "@skills-coach/core";
import { scriptedServer } from "@skills-coach/testkit";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { ask, connectModel, createBudget } from "./index.js";

const hello = { system: "Be brief.", messages: [{ role: "user", text: "Hello" }], maxTokens: 50 };

async function connect(id, script, options) {
  const server = await scriptedServer(script);
  return { ...server, model: await connectModel(id, { env: server.env, ...options }) };
}

const many = (model, amount, request = hello) =>
  Promise.allSettled(range(amount).map(() => model.complete(request)));

describe.each(["anthropic/m", "openai/m", "local/m"])("%s", (id) => {
  test("gets past a reset, a stall and malformed replies", async () => {
    const replies = [{ fault: "reset" }, { fault: "stall" }, { raw: "<html>" }, { text: "ok" }];
    replies.push({ raw: "{}" }, { raw: "null" }, { text: "ok" });
    const { model } = await connect(id, () => replies.shift(), { timeoutMs: 1000 });
    for (const _ of [1, 2]) expect((await model.complete(hello)).message.text).toBe("ok");
    expect(replies).toEqual([]);
  });

  test("a refusal is marked, and a structured question is not asked again after it", async () => {
    const { model, requests } = await connect(id, () => ({ refused: true, text: "No." }));
    const prompt = { name: "n", system: "", user: "u", schema: z.object({}), maxTokens: 9 };
    expect([await ask(model, prompt), requests.length]).toEqual([null, 1]);
    expect((await model.complete(hello)).refused).toBe(true);
  });

  test.each([
    [401, "invalid x-api-key"],
    [400, "Your credit balance is too low to access the API."],
    [429, "You exceeded your current quota, please check your plan."],
  ])("%i %s stops every later request", async (status, text) => {
    const { model, requests } = await connect(id, () => ({ status, text }));
    for (const _ of [1, 2]) await expect(model.complete(hello)).rejects.toMatchObject({ kind: "model" });
    expect(requests).toHaveLength(1);
  });
});

test.each([
  ["seconds", () => "1"],
  ["a date", () => new Date(Date.now() + 2000).toUTCString()],
])("Retry-After in %s holds back other requests too", async (_, value) => {
  const times = [];
  const { model, load } = await connect("local/m", () =>
    times.push(Date.now()) === 1 ? { status: 429, headers: { "retry-after": value() } } : { text: "ok" },
  );
  const first = model.complete(hello);
  await expect.poll(() => times.length === 1 && load.now === 0).toBe(true);
  await Promise.all([first, many(model, 3)]);
  expect(Math.min(...times.slice(1)) - times[0]).toBeGreaterThanOrEqual(990);
});

test("a wait of hours stops the run instead", async () => {
  const { model } = await connect("local/m", () => ({ status: 429, headers: { "retry-after": "7200" } }));
  await expect(model.complete(hello)).rejects.toMatchObject({
    kind: "model",
    message: expect.stringContaining("120 minutes"),
  });
});

test("concurrency falls to what the provider takes, and rises when it takes more", async () => {
  let room = 3;
  const { model, requests, load } = await connect("local/m", () =>
    load.now > room ? { status: 429 } : { text: "ok", delayMs: 10 },
  );
  const outcomes = await many(model, 60);
  expect(outcomes.filter(({ status }) => status === "rejected")).toEqual([]);
  // The first burst costs 57. Without the throttle, each round would cost nearly as many again.
  expect(requests.length).toBeLessThan(60 + 57 + 40);
  [room, load.most] = [100, 0];
  await many(model, 150);
  expect(load.most).toBeGreaterThan(6);
});

test("a request that the provider rejects, and a reply over the limit, are not sent again", async () => {
  for (const [reply, message] of [
    [{ status: 400, text: "too long" }, "too long"],
    [{ raw: "x".repeat(17 * 2 ** 20) }, "larger than 16 MB"],
  ]) {
    const { model, requests } = await connect("local/m", () => reply);
    await expect(model.complete(hello)).rejects.toThrow(message);
    expect(requests).toHaveLength(1);
  }
});

test("a token count that is no number is not taken", async () => {
  const raw = '{"choices": [{"message": {"content": "ok"}}], "usage": {"prompt_tokens": "many"}}';
  const { model } = await connect("local/m", () => ({ raw }), { retries: 0 });
  await expect(model.complete(hello)).rejects.toThrow("malformed (tokens.input");
});

test.each([0.05, 0.5])("with 64 requests in flight, a cap of $%d holds and is used", async (cap) => {
  const { model, load } = await connect("openai/gpt-4o", () => ({ text: "x".repeat(4000), delayMs: 5 }));
  const budget = createBudget({ maxCostUsd: cap, maxTokens: Infinity, maxRollouts: 1 });
  const outcomes = await many(budget.meter(model), 64, { ...hello, maxTokens: 1000 });
  const paid = sum(outcomes.map(({ value }) => value?.usage.costUsd ?? 0));
  expect(paid).toBeLessThanOrEqual(cap);
  expect(paid).toBeGreaterThan(cap - 0.011);
  expect(outcomes.at(-1).reason).toMatchObject({ kind: "budget" });
  expect(load.most > 1).toBe(cap === 0.5);
});

test("parts count for themselves and share the caps", async () => {
  const whole = createBudget({ maxCostUsd: 10, maxTokens: Infinity, maxRollouts: 3 });
  const cost = (costUsd) => ({ inputTokens: 0, cachedTokens: 0, outputTokens: 0, costUsd });
  const pay = (budget, dollars) => budget.hold(`${dollars}`, cost(0), async () => ({ usage: cost(dollars) }));
  const first = whole.part(2);
  for (const _ of [1, 2, 3]) await pay(first, 2);
  for (const _ of [1, 2]) first.startRollout();
  expect(first.startRollout).toThrow("2 rollouts");
  first.close();
  const second = whole.part(2);
  await pay(second, 2);
  expect([second.spend().usage.costUsd, second.shareUsed(), whole.shareUsed()]).toEqual([2, 0.5, 0.8]);
  expect(second.rolloutsLeft()).toBe(1);
});
