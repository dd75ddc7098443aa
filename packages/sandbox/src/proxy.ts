import { once } from "node:events";
import { createServer, request, type Server } from "node:http";
import { connect, type ListenOptions } from "node:net";
import { pipeline } from "node:stream";
import { shellQuote } from "@skills-coach/core";

/** Inside a network namespace of its own, any port is free. */
export const proxyPort = 3128;

/** An entry is `host`, `*.host` or `host:port`. With no port it covers 80 and 443. */
function isAllowed(hosts: readonly string[], host: string, port: number): boolean {
  return hosts.some((entry) => {
    const [name = "", allowedPort] = entry.toLowerCase().split(":");
    const hostMatches = name.startsWith("*.") ? host.endsWith(name.slice(1)) : host === name;
    return hostMatches && (allowedPort ? port === Number(allowedPort) : port === 80 || port === 443);
  });
}

/** An HTTP proxy that is a sandboxed command's only way out, and leads to the named hosts alone. */
export async function startProxy(hosts: readonly string[], address: ListenOptions): Promise<Server> {
  const allowed = (url: string) => {
    if (!URL.canParse(url)) return undefined;
    const { hostname: host, port, pathname, search } = new URL(url);
    const target = { host, port: Number(port || 80), path: pathname + search };
    return isAllowed(hosts, host, target.port) ? target : undefined;
  };
  const server = createServer((incoming, outgoing) => {
    const target = allowed(incoming.url ?? "");
    if (!target) return void outgoing.writeHead(403, "Blocked by the sandbox").end();
    const upstream = request({ ...target, method: incoming.method, headers: incoming.headers }, (reply) => {
      pipeline(reply, outgoing.writeHead(reply.statusCode ?? 502, reply.headers), () => {});
    });
    incoming.pipe(upstream.on("error", () => outgoing.destroy()));
  });
  server.on("connect", (incoming, client, head) => {
    client.on("error", () => {});
    const target = allowed(`http://${incoming.url}`);
    if (!target) return void client.end("HTTP/1.1 403 Blocked by the sandbox\r\n\r\n");
    const upstream = connect(target.port, target.host, () => client.write("HTTP/1.1 200 OK\r\n\r\n"));
    upstream.write(head);
    pipeline(client, upstream, client, () => {});
  });
  await once(server.listen(address).unref(), "listening");
  return server;
}

/** Shell that joins the sandbox's own loopback to the proxy's socket, and waits until it listens. */
export function startBridge(socket: string): string {
  const bridge = `
    const net = require("node:net");
    net.createServer((client) => require("node:stream").pipeline(client, net.connect(process.argv[1]), client, () => {}))
      .listen(${proxyPort}, "127.0.0.1", () => console.log("ready"));`;
  return `read -r _ < <(${[process.execPath, "-e", bridge, socket].map(shellQuote).join(" ")} 2>/dev/null)`;
}
