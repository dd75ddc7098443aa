import { once } from "node:events";
import { rmSync } from "node:fs";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { shellQuote } from "@skills-coach/core";
import { makeScratch } from "@skills-coach/skill-files";

/** A server of ours that a sandboxed command can reach, at this port of its loopback. */
export interface Door {
  port: number;
  /** Where the sandbox has a network of its own, the server listens here and a bridge leads to it. */
  socket?: string;
  close(): void;
}

/** With `bridgedPort`, the server gets a socket file; otherwise a free port on the real loopback. */
export async function openDoor(server: Server, bridgedPort?: number): Promise<Door> {
  const dir = bridgedPort ? makeScratch() : undefined;
  const socket = dir && join(dir, "socket");
  await once(server.listen(socket ? { path: socket } : { host: "127.0.0.1", port: 0 }), "listening");
  return {
    port: bridgedPort ?? (server.address() as AddressInfo).port,
    socket,
    close() {
      server.close().closeAllConnections();
      if (dir) rmSync(dir, { recursive: true, force: true });
    },
  };
}

/** Shell that joins ports of the sandbox's own loopback to the doors' sockets, and waits until they listen. */
export function startBridge(doors: readonly Door[]): string {
  const bridge = `
    const net = require("node:net");
    const listening = JSON.parse(process.argv[1]).map(({ port, socket }) => new Promise((resolve) =>
      net.createServer((client) => require("node:stream").pipeline(client, net.connect(socket), client, () => {}))
        .listen(port, "127.0.0.1", resolve)));
    Promise.all(listening).then(() => console.log("ready"));`;
  return `read -r _ < <(${[process.execPath, "-e", bridge, JSON.stringify(doors)].map(shellQuote).join(" ")} 2>/dev/null)`;
}
