import { Agent, type Dispatcher, request } from "undici";

// Node's own fetch gives up after five minutes whatever the SDK's timeout says, and a local model can take longer.
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

/** The `fetch` that the SDKs use. It follows no redirect, so a key goes to the named address alone. */
export async function fetch(url: string | URL | Request, init: RequestInit = {}): Promise<Response> {
  const { statusCode, headers, body } = await request(String(url), {
    dispatcher,
    method: init.method as Dispatcher.HttpMethod,
    headers: Object.fromEntries(new Headers(init.headers)),
    body: init.body as string,
    signal: init.signal,
  });
  const fields = Object.entries(headers).map(([name, value]): [string, string] => [name, String(value)]);
  return new Response(await body.text(), { status: statusCode, headers: fields });
}
