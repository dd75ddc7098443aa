import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { setTimeout as delay } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { toStream } from "./streams.js";
import { type ScriptedReply, type ScriptedRequest, type WireBody, wireFormats } from "./wire-formats.js";

/** A loopback server that speaks the providers' real protocols and answers as `script` says. */
export async function scriptedServer(script: (request: ScriptedRequest) => ScriptedReply) {
  const requests: ScriptedRequest[] = [];
  /** The requests that are not answered yet, and the most that there were at once. */
  const load = { now: 0, most: 0 };
  const server = createServer(async (incoming, outgoing) => {
    const path = incoming.url?.split("?")[0] ?? "";
    const wire = wireFormats[path];
    // Codex tries a WebSocket first, and on this status goes on without one.
    if (!wire || incoming.method !== "POST")
      return void outgoing.writeHead(incoming.headers.upgrade ? 426 : 404).end();
    const raw = await readText(incoming).catch(() => undefined);
    // The client may have been killed in the middle of its request.
    if (raw === undefined) return;
    const body: WireBody = JSON.parse(raw);
    const { format, ...parts } = wire.read(body);
    const outputFields = Object.keys(format?.schema?.properties ?? {});
    const request = { ...parts, path, headers: incoming.headers, body, raw, outputFields };
    requests.push(request);
    load.most = Math.max(load.most, ++load.now);
    outgoing.once("close", () => load.now--);

    const {
      json,
      text = JSON.stringify(json) ?? "",
      tool,
      cutOff = false,
      status = 200,
      delayMs,
      refused,
      headers = { "retry-after-ms": "1" },
      fault,
      ...given
    } = script(request);
    if (fault === "stall") return;
    if (delayMs) await delay(delayMs);
    const tokens = (content: string) => Math.ceil(content.length / 4);
    const reply =
      status === 200
        ? wire.write({ text, tool, cutOff, refused }, tokens(raw), tokens(text))
        : { type: "error", error: { type: "api_error", message: text } };
    if (given.noUsage) Object.assign(reply, { usage: undefined });
    const streams = body.stream && status === 200;
    outgoing.writeHead(status, {
      "content-type": streams ? "text/event-stream" : "application/json",
      ...headers,
    });
    const content = given.raw ?? (streams ? toStream(path, reply) : JSON.stringify(reply));
    if (fault === "reset") outgoing.write(content.slice(0, content.length / 2), () => outgoing.destroy());
    else outgoing.end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    origin,
    requests,
    load,
    /** An environment that points every provider here, each with a dummy key of its own. */
    env: {
      PATH: process.env.PATH,
      ANTHROPIC_BASE_URL: origin,
      ANTHROPIC_API_KEY: "dummy-anthropic-key",
      OPENAI_BASE_URL: `${origin}/v1`,
      OPENAI_API_KEY: "dummy-openai-key",
      OPENROUTER_BASE_URL: `${origin}/v1`,
      OPENROUTER_API_KEY: "dummy-openrouter-key",
      SKILLS_COACH_BASE_URL: `${origin}/v1`,
    },
  };
}
