import { lookup } from "node:dns/promises";
import { createServer, request, type Server } from "node:http";
import { connect } from "node:net";
import { pipeline } from "node:stream";

/** An entry is `host`, `*.host` or `*`, with or without `:port`. With no port it covers 80 and 443. */
function namesOnPort(hosts: readonly string[], port: number): string[] {
  return hosts.flatMap((entry) => {
    const [name = "", allowedPort] = entry.toLowerCase().split(":");
    const covers = allowedPort ? port === Number(allowedPort) : port === 80 || port === 443;
    return covers ? [name] : [];
  });
}

/** The request goes to the address that was checked, so a name can't lead somewhere else the second time. */
async function publicAddress(host: string): Promise<string | undefined> {
  const { default: ipaddr } = await import("ipaddr.js");
  const found = await lookup(host.replace(/^\[|\]$/g, ""), { all: true }).catch(() => []);
  if (found.some(({ address }) => ipaddr.process(address).range() !== "unicast")) return undefined;
  return (found.find(({ family }) => family === 4) ?? found[0])?.address;
}

async function targetOf(url: string, hosts: readonly string[]) {
  if (!URL.canParse(url)) return undefined;
  const { hostname, port, pathname, search } = new URL(url);
  const place = { port: Number(port || 80), path: pathname + search };
  const names = namesOnPort(hosts, place.port);
  if (names.some((name) => (name.startsWith("*.") ? hostname.endsWith(name.slice(1)) : hostname === name)))
    return { ...place, host: hostname };
  const address = names.includes("*") ? await publicAddress(hostname) : undefined;
  return address ? { ...place, host: address } : undefined;
}

/** An HTTP proxy that leads to the named hosts alone. `*` names the public internet, and no local network. */
export function createProxy(hosts: readonly string[]): Server {
  const server = createServer(async (incoming, outgoing) => {
    const target = await targetOf(incoming.url ?? "", hosts);
    if (!target) return void outgoing.writeHead(403, "Blocked by the sandbox").end();
    const upstream = request({ ...target, method: incoming.method, headers: incoming.headers }, (reply) => {
      pipeline(reply, outgoing.writeHead(reply.statusCode ?? 502, reply.headers), () => {});
    });
    incoming.pipe(upstream.on("error", () => outgoing.destroy()));
  });
  server.on("connect", async (incoming, client, head) => {
    client.on("error", () => {});
    const target = await targetOf(`http://${incoming.url}`, hosts);
    if (!target) return void client.end("HTTP/1.1 403 Blocked by the sandbox\r\n\r\n");
    const upstream = connect(target.port, target.host, () => client.write("HTTP/1.1 200 OK\r\n\r\n"));
    upstream.write(head);
    pipeline(client, upstream, client, () => {});
  });
  return server;
}
