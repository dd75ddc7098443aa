import { once } from "node:events";
import { request as http, type IncomingMessage, type RequestListener, type ServerResponse } from "node:http";
import { request as https } from "node:https";
import { buffer } from "node:stream/consumers";
import {
  addUsage,
  messageOf,
  noUsage,
  type ProviderAccess,
  type StubTool,
  type Usage,
  usageOf,
} from "@skills-coach/core";
import { redact } from "@skills-coach/redactor";
import { tokensOf } from "./stream-usage.js";
import { answerMcp } from "./stub-tools.js";

export interface Gateway {
  handler: RequestListener;
  usage: Usage;
  /** Replies that the provider completed. */
  turns: number;
  /** The provider's failures since its last good reply. */
  failures: { status: number; message: string }[];
  /** The time during which a request was with the provider. */
  waitedMs(): number;
}

const modelPaths = /^\/v1(\/(?:messages|responses|chat\/completions))(\?.*)?$/;
const sidePaths = /^\/v1(\/(?:messages\/count_tokens|responses\/compact))(\?.*)?$/;
const droppedHeaders = [
  "host",
  "connection",
  "authorization",
  "x-api-key",
  "accept-encoding",
  "transfer-encoding",
];

/**
 * Stands between a sandboxed CLI and its provider. It adds the credential, so that the agent's commands
 * never see it, and it counts turns and tokens the same way for every CLI.
 * `admit` sees each request to the model first, and may turn it away.
 */
export function createGateway(
  access: ProviderAccess,
  tools: readonly StubTool[],
  admit: (body: string) => boolean,
): Gateway {
  let open = 0;
  let waited = 0;
  let since = 0;

  async function forward(
    incoming: IncomingMessage,
    outgoing: ServerResponse,
    path: string,
    body: Buffer,
  ): Promise<void> {
    const kept = Object.entries(incoming.headers).filter(([name]) => !droppedHeaders.includes(name));
    const credential = access.headers();
    const headers = { ...Object.fromEntries(kept), ...credential };
    const upstream = (access.url.startsWith("https") ? https : http)(access.url + path, {
      method: "POST",
      headers,
    });
    outgoing.once("close", () => upstream.destroy());
    const [reply] = (await once(upstream.on("error", () => {}).end(body), "response")) as [IncomingMessage];
    const status = reply.statusCode ?? 502;
    if (status >= 400) {
      // A provider may echo the key that it refuses.
      const known = Object.values(credential).map((value) => value.replace(/^Bearer /, ""));
      const message = redact((await buffer(reply)).toString(), { known });
      gateway.failures.push({ status, message });
      const { "content-length": _, ...replyHeaders } = reply.headers;
      return void outgoing.writeHead(status, replyHeaders).end(message);
    }
    const chunks: Buffer[] = [];
    outgoing.writeHead(status, reply.headers);
    try {
      for await (const chunk of reply) {
        chunks.push(chunk);
        outgoing.write(chunk);
      }
    } finally {
      // A CLI may hang up as soon as it has the last event.
      gateway.usage = addUsage(
        gateway.usage,
        usageOf(tokensOf(Buffer.concat(chunks).toString()), access.price),
      );
    }
    gateway.failures = [];
    outgoing.end();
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
    if (!(isTurn ? admit(body.toString()) : sidePaths.test(url))) return void outgoing.writeHead(403).end();
    if (open++ === 0) since = performance.now();
    try {
      await forward(incoming, outgoing, url.slice("/v1".length), body);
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
    handler(incoming, outgoing) {
      serve(incoming, outgoing).catch((error) => {
        if (outgoing.destroyed) return;
        gateway.failures.push({ status: 502, message: messageOf(error) });
        if (outgoing.headersSent) outgoing.destroy();
        else outgoing.writeHead(502).end();
      });
    },
  };
  return gateway;
}
