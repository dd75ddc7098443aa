import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { textTree, zipTree } from "@skills-coach/skill-files";
import { scriptedServer, tempFolder } from "@skills-coach/testkit";
import { loadConfig } from "@skills-coach/workflows";
import { selfQa } from "@skills-coach/workflows/self-qa";
import { onTestFinished } from "vitest";

// Only the CLIs that the install scripts put here are ever run.
const tools = join(import.meta.dirname, "../../.tools");
const PATH = [
  `${tools}/clawhub/node_modules/.bin`,
  `${tools}/agents/node_modules/.bin`,
  ...[dirname(process.execPath), "/usr/bin", "/bin"],
].join(":");
const has = (path) => existsSync(join(tools, path)) || Boolean(process.env.CI);
export const hasClawhub = has("clawhub/node_modules/.bin/clawhub");
export const hasAgents = has("agents/node_modules/.bin/openclaw");

export const key = `sk-or-v1-${"7c1e94b0d3a8f265".repeat(4)}`;

export const skill = (name, body = `Always work by the method of ${name}, step after step.`) => ({
  "SKILL.md": `---\nname: ${name}\ndescription: Researches a topic in depth. Use it when asked for a report.\n---\n\n${body}\n`,
});

export const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

export async function listen(handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** The part of ClawHub's API that the clawhub CLI uses. A slug that starts with `flagged` is marked suspicious. */
async function skillRegistry(skills) {
  const requests = [];
  const downloads = [];
  const url = await listen((incoming, outgoing) => {
    const { pathname, searchParams } = new URL(incoming.url, "http://localhost");
    requests.push({ url: incoming.url, headers: incoming.headers });
    const send = (value) => outgoing.setHeader("content-type", "application/json").end(JSON.stringify(value));
    if (pathname === "/api/v1/search")
      return send({ results: Object.keys(skills).map((slug) => ({ slug, score: 1 })) });
    const slug = searchParams.get("slug") ?? pathname.replace("/api/v1/skills/", "");
    if (!Object.hasOwn(skills, slug)) return outgoing.writeHead(404).end("Skill not found");
    if (pathname === "/api/v1/download") {
      downloads.push(slug);
      return outgoing.end(zipTree(".", textTree(skills[slug])));
    }
    send({
      skill: { slug, displayName: slug, tags: {}, stats: {}, createdAt: 1, updatedAt: 1 },
      latestVersion: { version: "1.2.0", createdAt: 1, changelog: "" },
      owner: { handle: "acme" },
      moderation: { isSuspicious: slug.startsWith("flagged"), isMalwareBlocked: false },
    });
  });
  return { url, requests, downloads };
}

export const mark = (score, skillSuggestion = null, feedback = "It cites nothing.") => ({
  json: { score, feedback, skillSuggestion },
});

/** An agent that says which methods it was taught. */
export function reportMethods({ raw }) {
  const methods = new Set(raw.match(/method of [\w-]+/g));
  return { text: `A report${[...methods].map((method) => `, by the ${method}`).join("")}.` };
}

/** A judge that passes only work done by this skill's method, and otherwise suggests it. */
export const wants =
  (id) =>
  ({ user }) =>
    user.includes(`method of ${id.split("/").at(-1)}`) ? mark(90) : mark(30, id);

/** A workspace, a home, and loopback servers for the agent's model, the judge and the registry. */
export async function world({ files = {}, home = {}, skills = {}, agent = reportMethods, judge, env = {} }) {
  const [model, judging, registry] = await Promise.all([
    scriptedServer(agent),
    scriptedServer(judge),
    skillRegistry(skills),
  ]);
  const workspace = tempFolder(files);
  const environment = {
    ...{ ...model.env, PATH, HOME: tempFolder(home), CLAWHUB_REGISTRY: registry.url },
    ...{ OPENROUTER_BASE_URL: `${judging.origin}/v1`, OPENROUTER_API_KEY: key, ...env },
  };
  const memory = join(workspace, "memory");
  return {
    ...{ workspace, registry, env: environment, answers: model.requests, gradings: judging.requests },
    read: (path) => readFileSync(join(workspace, path), "utf8"),
    installed: (folder = "skills") =>
      existsSync(join(workspace, folder)) ? readdirSync(join(workspace, folder)) : [],
    log: () =>
      readdirSync(memory)
        .map((name) => readFileSync(join(memory, name), "utf8"))
        .join(""),
    /** The web is off unless a test names its own server in `sandbox.hosts`. */
    run(options = {}, settings = {}) {
      const overrides = { agent: "chat", model: "local/m", "execution.max_retries": 0, ...settings };
      const config = loadConfig({ overrides });
      const web = config.sandbox.hosts.length > 0;
      return selfQa({ path: workspace, config, env: environment, tasks: ["general-1"], web, ...options });
    },
  };
}
