import { once } from "node:events";
import { request as http, type IncomingMessage, type RequestListener, type ServerResponse } from "node:http";
import { request as https } from "node:https";
import { buffer } from "node:stream/consumers";
import {
  addUsage,
  type Hold,
  isCoachError,
  messageOf,
  noUsage,
  type ProviderAccess,
  type StubTool,
  type Usage,
} from "@skills-coach/core";
import { redact } from "@skills-coach/redactor";
import { meterOf } from "./stream-usage.js";
import { answerMcp } from "./stub-tools.js";

export interface Gateway {
  handler: RequestListener;
  usage: Usage;
  /** Replies that the provider completed. */
  turns: number;
  /** The provider's failures since its last good reply. */
  failures: { status: number; message: string }[];
  /** The time during which a request was with the provider, or waited for room under the cap. */
  waitedMs(): number;
  /** Resolves once every request has been counted. */
  settled(): Promise<unknown>;
}

interface Provider {
  access: ProviderAccess;
  /** Sees each request to the model first, and may turn it away. */
  admit(body: string): boolean;
  hold?: Hold;
  onCap(error: unknown): void;
}

const modelPaths = /^\/v1(\/(?:messages|responses|chat\/completions))(\?.*)?$/;
const sidePaths = /^\/v1(\/(?:messages\/count_tokens|responses\/compact))(\?.*)?$/;
const freePaths = /^\/v1\/messages\/count_tokens/;
const droppedHeaders = [
  "host",
  "connection",
  "authorization",
  "x-api-key",
  "accept-encoding",
  "transfer-encoding",
];

/**
 * Serves a sandboxed CLI its stub tools, and stands between it and a provider. It adds the key, so that the agent's
 * commands never see it, and it counts every request, whether the CLI sent it or one of those commands.
 */
export function createGateway({
  tools,
  provider,
}: {
  tools: readonly StubTool[];
  provider?: Provider;
}): Gateway {
  const inFlight = new Set<Promise<void>>();
  let open = 0;
  let waited = 0;
  let since = 0;

  function fail(outgoing: ServerResponse, error: unknown): void {
    if (outgoing.destroyed) return;
    gateway.failures.push({ status: 502, message: messageOf(error) });
    if (outgoing.headersSent) outgoing.destroy();
    else outgoing.writeHead(502).end();
  }

  /** Gives the reply as far as it came, or nothing if the provider did no work. */
  async function forward(
    access: ProviderAccess,
    { url = "", headers: given }: IncomingMessage,
    outgoing: ServerResponse,
    body: Buffer,
  ): Promise<string | undefined> {
    if (outgoing.destroyed) return undefined;
    const kept = Object.entries(given).filter(([name]) => !droppedHeaders.includes(name));
    const headers = { ...Object.fromEntries(kept), ...access.headers };
    const send = access.url.startsWith("https") ? https : http;
    const upstream = send(access.url + url.slice("/v1".length), { method: "POST", headers });
    outgoing.once("close", () => upstream.destroy());
    const chunks: Buffer[] = [];
    try {
      const [reply] = (await once(upstream.on("error", () => {}).end(body), "response")) as [IncomingMessage];
      const status = reply.statusCode ?? 502;
      if (status >= 400) {
        // A provider may echo the key that it refuses.
        const known = Object.values(access.headers).map((value) => value.replace(/^Bearer /, ""));
        const message = redact((await buffer(reply)).toString(), { known });
        gateway.failures.push({ status, message });
        const { "content-length": _, ...replyHeaders } = reply.headers;
        return void outgoing.writeHead(status, replyHeaders).end(message);
      }
      outgoing.writeHead(status, reply.headers);
      for await (const chunk of reply) {
        chunks.push(chunk);
        outgoing.write(chunk);
      }
      gateway.failures = [];
      outgoing.end();
    } catch (error) {
      // A CLI may hang up as soon as it has the last event.
      fail(outgoing, error);
      if (["ECONNREFUSED", "ENOTFOUND"].includes(Object(error).code)) return undefined;
    }
    return Buffer.concat(chunks).toString();
  }

  async function ask(
    { access, hold }: Provider,
    incoming: IncomingMessage,
    outgoing: ServerResponse,
    body: Buffer,
  ) {
    if (freePaths.test(incoming.url ?? "")) return void (await forward(access, incoming, outgoing, body));
    const { kind, most, usageOf } = meterOf(body.toString(), access);
    async function work() {
      const reply = await forward(access, incoming, outgoing, body);
      const usage = reply === undefined ? noUsage : usageOf(reply);
      gateway.usage = addUsage(gateway.usage, usage);
      return { usage };
    }
    await (hold ? hold(kind, most, work) : work());
  }

  async function serve(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const { url = "", method } = incoming;
    if (method !== "POST") return void outgoing.writeHead(405).end();
    const body = await buffer(incoming);
    if (url.startsWith("/mcp/")) {
      const reply = answerMcp(
        tools.filter(({ server }) => url === `/mcp/${server}`),
        body.toString(),
      );
      return void outgoing
        .writeHead(reply ? 200 : 202, { "content-type": "application/json" })
        .end(JSON.stringify(reply));
    }
    const isTurn = modelPaths.test(url);
    if (!provider || !(isTurn ? provider.admit(body.toString()) : sidePaths.test(url)))
      return void outgoing.writeHead(403).end();
    if (open++ === 0) since = performance.now();
    try {
      await ask(provider, incoming, outgoing, body);
    } finally {
      if (--open === 0) waited += performance.now() - since;
      if (isTurn && outgoing.statusCode < 400 && outgoing.headersSent) gateway.turns++;
    }
  }

  const gateway: Gateway = {
    usage: noUsage,
    turns: 0,
    failures: [],
    waitedMs: () => waited + (open > 0 ? performance.now() - since : 0),
    settled: () => Promise.all(inFlight),
    handler(incoming, outgoing) {
      const serving = serve(incoming, outgoing)
        .catch((error) => {
          if (isCoachError(error, "budget")) provider?.onCap(error);
          fail(outgoing, error);
        })
        .finally(() => inFlight.delete(serving));
      inFlight.add(serving);
    },
  };
  return gateway;
}
