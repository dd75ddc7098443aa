import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { onTestFinished, test } from "vitest";
import { tempFolder } from "./folders.js";

let found: string | undefined;

function findServer(): string | undefined {
  found ??= ["valkey-server", "redis-server"].find((name) => spawnSync(name, ["--version"]).status === 0);
  return found;
}

/** A test that needs Valkey or Redis. Outside CI it is skipped where neither is installed. */
export const redisTest = (): ReturnType<typeof test.runIf> => test.runIf(process.env.CI ?? findServer());

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** A real server on loopback, which ends with the test. By default it saves nothing. */
export async function redisServer(...options: string[]) {
  const [port, dir] = [await freePort(), tempFolder()];
  let child: ChildProcess;

  async function start(): Promise<void> {
    const fixed = ["--bind", "127.0.0.1", "--port", String(port), "--dir", dir, "--save", ""];
    child = spawn(findServer() ?? "redis-server", [...fixed, ...options]);
    let log = "";
    await new Promise<void>((resolve, reject) => {
      child.stdout?.on("data", (chunk) => {
        log += chunk;
        if (log.includes("Ready to accept")) resolve();
      });
      child.once("error", reject).once("exit", () => reject(new Error(log)));
    });
  }

  async function kill(): Promise<void> {
    if (child.kill("SIGKILL")) await once(child, "exit");
  }

  await start();
  onTestFinished(kill);
  return { url: `redis://127.0.0.1:${port}`, port, start, kill };
}
