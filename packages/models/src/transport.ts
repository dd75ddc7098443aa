import { request as http, type IncomingMessage } from "node:http";
import { CoachError } from "@skills-coach/core";

/** The longest replies that providers allow are under 1 MB. */
const mostMegabytes = 16;

/**
 * The `fetch` that the SDKs use. Node's own gives up after five minutes whatever the SDK's timeout says,
 * and a local model can take longer. This one also follows no redirect, so a key goes to one address alone.
 */
export async function fetch(url: string | URL | Request, init: RequestInit = {}): Promise<Response> {
  const request = String(url).startsWith("https:") ? (await import("node:https")).request : http;
  const options = {
    method: init.method,
    headers: Object.fromEntries(new Headers(init.headers)),
    signal: init.signal ?? undefined,
  };
  const reply = await new Promise<IncomingMessage>((resolve, reject) => {
    request(String(url), options, resolve).on("error", reject).end(init.body);
  });
  let text = "";
  for await (const chunk of reply.setEncoding("utf8")) {
    text += chunk;
    if (text.length > mostMegabytes * 2 ** 20)
      throw new CoachError("outage", `its reply is larger than ${mostMegabytes} MB.`);
  }
  const headers = Object.entries(reply.headers).map(([name, value]): [string, string] => [
    name,
    String(value),
  ]);
  // The SDKs only ask for the text. Giving the response a stream to read it from would cost more than the request.
  const body = { text: async () => text, json: async () => JSON.parse(text) };
  return Object.assign(new Response(null, { status: reply.statusCode, headers }), body);
}
