import { once } from "node:events";
import { createServer, request } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { createProxy } from "./proxy.js";

// Nothing leaves this machine: names resolve by this table, and each tunnel ends at the test's own server.
const { addresses, dialled, site } = vi.hoisted(() => ({
  addresses: {
    "public.test": ["2a00::1", "11.0.0.1"],
    "office.test": ["192.168.1.4"],
    "link.test": ["169.254.0.9"],
    "mapped.test": ["::ffff:10.0.0.1"],
    "mixed.test": ["11.0.0.1", "127.0.0.1"],
    "127.0.0.1": ["127.0.0.1"],
  },
  dialled: [],
  site: { port: 0 },
}));
vi.mock("node:dns/promises", () => ({
  lookup: async (host) =>
    addresses[host].map((address) => ({ address, family: address.includes(":") ? 6 : 4 })),
}));
vi.mock("node:net", async (original) => {
  const net = await original();
  function connect(port, host, onConnect) {
    dialled.push(`${host}:${port}`);
    return net.connect(site.port, "127.0.0.1", onConnect);
  }
  return { ...net, connect };
});

async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return server.address().port;
}

test("`*` leads to the checked address of a public host, and to no local network or other port", async () => {
  site.port = await listening(createServer());
  const port = await listening(createProxy(["*"]));
  async function tunnel(path) {
    const [reply, socket] = await once(
      request({ host: "127.0.0.1", port, method: "CONNECT", path }).end(),
      "connect",
    );
    socket.destroy();
    return reply.statusCode;
  }
  const refused = [...Object.keys(addresses).slice(1), "unknown.test"].map((host) => `${host}:443`);
  for (const target of [...refused, "public.test:22"])
    expect([target, await tunnel(target)]).toEqual([target, 403]);
  expect(await tunnel("public.test:443")).toBe(200);
  expect(dialled).toEqual(["11.0.0.1:443"]);
});
