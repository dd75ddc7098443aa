import { createServer, request, type Server } from "node:http";
import { connect } from "node:net";
import { pipeline } from "node:stream";

/** An entry is `host`, `*.host` or `host:port`. With no port it covers 80 and 443. */
function isAllowed(hosts: readonly string[], host: string, port: number): boolean {
  return hosts.some((entry) => {
    const [name = "", allowedPort] = entry.toLowerCase().split(":");
    const hostMatches = name.startsWith("*.") ? host.endsWith(name.slice(1)) : host === name;
    return hostMatches && (allowedPort ? port === Number(allowedPort) : port === 80 || port === 443);
  });
}

/** An HTTP proxy that leads to the named hosts alone. */
export function createProxy(hosts: readonly string[]): Server {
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
  return server;
}
