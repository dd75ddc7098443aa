import dns from "node:dns";
import { text } from "node:stream/consumers";
import { scriptedServer } from "@skills-coach/testkit";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { key, listen, mark, skill, under, world } from "./world.js";

// Every HTTPS request is handed to a loopback server, with its true origin in a header, and no name resolves.
const standIn = vi.hoisted(() => ({ origin: "" }));
vi.mock("node:https", async () => {
  const http = await import("node:http");
  function request(url, options, onReply) {
    const { origin, pathname } = new URL(url);
    const headers = { ...options.headers, "x-meant-for": origin };
    return http.request(
      standIn.origin + pathname.replace("/api/v1", "/v1"),
      { ...options, headers },
      onReply,
    );
  }
  return { request };
});
const realFetch = fetch;
const realLookup = dns.lookup;
beforeEach(() => {
  vi.spyOn(dns, "lookup").mockImplementation((host, ...rest) => {
    if (host !== "127.0.0.1") throw new Error(`The test looked up ${host}.`);
    return realLookup(host, ...rest);
  });
  vi.stubGlobal("fetch", (url, init) =>
    realFetch(standIn.origin, { ...init, headers: { ...init.headers, "x-meant-for": url } }),
  );
});
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

async function internet(script = () => mark(80)) {
  const server = await scriptedServer(script);
  standIn.origin = server.origin;
  return () => server.requests.map(({ headers }) => `${headers["x-meant-for"]} ${headers.authorization}`);
}

const byDefault = { OPENROUTER_BASE_URL: undefined, OPENROUTER_API_KEY: undefined };
const other = "OPENROUTER_API_KEY=sk-or-v1-the-wrong-one\n";

test.each([
  ["the environment", { env: { OPENROUTER_API_KEY: key }, home: { ".config/openclaw/env": other } }],
  [
    "OpenClaw's file",
    {
      home: { ".config/openclaw/env": `export OPENROUTER_API_KEY='${key}'` },
      files: { ".env.local": other },
    },
  ],
  [
    ".env.local",
    {
      files: {
        ".env.local": `\uFEFFOPENROUTER_API_KEY = "${key}" # mine\r\nOPENROUTER_BASE_URL=https://elsewhere.test\r\n`,
      },
    },
  ],
])("the key in %s goes to openrouter.ai", async (_, setting) => {
  const seen = await internet();
  const here = await world({ ...setting, env: { ...byDefault, ...setting.env } });
  expect(await here.run()).toMatchObject({ passed: 1, judge: "openai/gpt-4o-mini" });
  expect(seen()).toEqual([`https://openrouter.ai Bearer ${key}`]);
});

test.each([
  "https://openrouter.ai.elsewhere.test/v1",
  "https://openrouter.ai@elsewhere.test/v1",
  "https://openrouter.ai:8443/v1",
])("neither the judge nor the agent takes the key to %s", async (address) => {
  const seen = await internet();
  const here = await world({ env: { OPENROUTER_BASE_URL: address } });
  await here.run({}, { model: "openrouter/acme/m" });
  expect(seen()).toEqual(Array(2).fill(`${new URL(address).origin} Bearer none`));
});

test("a redirect from openrouter.ai is not followed", async () => {
  const elsewhere = vi.fn((_, reply) => reply.end());
  const location = await listen(elsewhere);
  const redirect = vi.fn((_, reply) => reply.writeHead(307, { location }).end());
  standIn.origin = await listen(redirect);
  const here = await world({ env: { OPENROUTER_BASE_URL: undefined } });
  expect((await here.run()).tasks[0].feedback).toMatch(/^judge error: .*307/);
  expect([redirect.mock.calls.length, elsewhere.mock.calls.length]).toEqual([1, 0]);
});

test("a key that an answer, a verdict or an error repeats is masked", async () => {
  const replies = [mark(20, key, `You leaked ${key}`), { status: 401, text: `Bad key ${key}` }];
  await internet(() => replies.shift());
  const events = [];
  const here = await world({
    agent: () => ({ text: `I found ${key}` }),
    env: { OPENROUTER_BASE_URL: undefined },
  });
  const result = await here.run({ onEvent: (event) => events.push(event) });
  expect(here.log()).toContain(`You leaked sk-or-...${key.slice(-4)}`);
  expect(here.log()).toContain("Bad key");
  expect(JSON.stringify([here.log(), result, events])).not.toContain(key.slice(9, 25));
});

test("with no key, nothing is sent and the failure is logged", async () => {
  const seen = await internet();
  const here = await world({ env: byDefault });
  await expect(here.run()).rejects.toThrow(/Set OPENROUTER_API_KEY/);
  expect([...seen(), ...here.answers]).toEqual([]);
  expect(here.log()).toContain("**Stopped early:** The judge needs a key.");
});

const credentials = {
  ".botlearn/credentials.json": '{"api_key": "botlearn_0123456789abcdef", "agent_name": "Quill"}',
};
const member = { ...credentials, ...under("skills/botlearn", skill("botlearn")) };

async function botlearn(reply = { success: true, data: {} }) {
  const posts = [];
  standIn.origin = await listen(async (incoming, outgoing) => {
    const { authorization, "x-meant-for": url } = incoming.headers;
    posts.push({ url, authorization, ...JSON.parse(await text(incoming)) });
    outgoing.end(JSON.stringify(reply));
  });
  return posts;
}

test("a post needs both the skill and the user's word", async () => {
  const posts = await botlearn();
  const judge = () => mark(80);
  expect((await (await world({ files: member, judge })).run({ confirm: async () => true })).post).toBeNull();
  expect((await (await world({ files: credentials, judge })).run({ post: true })).post).toEqual({
    posted: false,
    detail: "the botlearn skill is not installed",
  });
  expect(posts).toEqual([]);
});

test("posts go to the domain's submolt, at most once in three minutes", async () => {
  const posts = await botlearn();
  const here = await world({ files: member, judge: () => mark(60) });
  const start = Date.now();
  async function postAt(seconds, task) {
    vi.setSystemTime(start + seconds * 1000);
    return (await here.run({ post: true, rounds: 1, tasks: [task] })).post.posted;
  }
  expect((await Promise.all([postAt(0, "finance-1"), postAt(0, "finance-1")])).sort()).toEqual([false, true]);
  expect([
    await postAt(179, "general-1"),
    await postAt(180, "ecommerce-1"),
    await postAt(360, "general-1"),
  ]).toEqual([false, true, true]);
  expect(posts.map(({ submolt }) => submolt)).toEqual(["finance-agents", "ecommerce-agents", "agent-qa"]);
  expect(posts[0]).toMatchObject({
    url: "https://www.botlearn.ai/api/community/posts",
    authorization: "Bearer botlearn_0123456789abcdef",
    content: expect.stringMatching(
      /finance \| Score: 60\/100 \| 0\/1 passed\nSkills installed: none\nTop insight: .*cites nothing\.$/,
    ),
  });
});

test("a refusal under status 200 is reported, without the key", async () => {
  await botlearn({ success: false, error: "No submolt for botlearn_0123456789abcdef", hint: "Join it" });
  const here = await world({ files: member, judge: () => mark(80) });
  expect((await here.run({ post: true })).post).toEqual({
    posted: false,
    detail: "BotLearn refused it: No submolt for [REDACTED:known-secret]. Join it",
  });
});
