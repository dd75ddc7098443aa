import { createInterface } from "node:readline";
import type { CommandRequest, CommandResult } from "@skills-coach/core";

const running = new Set<() => void>();
const endAll = () => {
  for (const end of running) end();
};

/** Runs a program in a process group of its own, and ends the whole group however the program ends. */
export async function runProcess(
  file: string,
  args: string[],
  options: CommandRequest,
): Promise<CommandResult & { startError?: string }> {
  const { cwd, env, timeoutMs, signal, maxOutputBytes = 2 ** 20 } = options;
  const { execa } = await import("execa");
  signal?.throwIfAborted();
  const child = execa(file, args, {
    cwd,
    env,
    extendEnv: false,
    detached: true,
    stdin: "ignore",
    buffer: false,
    reject: false,
  });
  let status: CommandResult["status"] = "finished";

  function endGroup(): void {
    try {
      if (child.pid) process.kill(-child.pid, "SIGKILL");
    } catch {
      // The group has ended already.
    }
  }
  function stop(reason: CommandResult["status"]): void {
    if (status === "finished") status = reason;
    endGroup();
    // A process that left the group could otherwise hold the pipes open.
    child.stdout.destroy();
    child.stderr.destroy();
  }
  const [stdout, stderr] = [child.stdout, child.stderr].map((stream) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    stream.on("data", (chunk: Buffer) => {
      chunks.push(chunk);
      bytes += chunk.length;
      if (bytes > maxOutputBytes) stop("flooded");
    });
    return chunks;
  });

  if (options.onLine) createInterface({ input: child.stdout }).on("line", options.onLine);

  const timeOut = () => stop("timeout");
  // A longer timer would fire at once.
  const timer = setTimeout(timeOut, Math.min(timeoutMs, 2 ** 31 - 1));
  signal?.addEventListener("abort", timeOut);
  options.stop?.addEventListener("abort", timeOut);
  child.nodeChildProcess.once("exit", endGroup);
  if (running.size === 0) process.on("exit", endAll);
  running.add(endGroup);
  const result = await child;
  running.delete(endGroup);
  if (running.size === 0) process.off("exit", endAll);
  clearTimeout(timer);
  signal?.removeEventListener("abort", timeOut);
  signal?.throwIfAborted();

  const text = (chunks: Buffer[] = []) => Buffer.concat(chunks).toString("utf8", 0, maxOutputBytes);
  return {
    status,
    exitCode: status === "finished" ? (result.exitCode ?? null) : null,
    stdout: text(stdout),
    stderr: text(stderr),
    startError: child.pid ? undefined : result.originalMessage,
  };
}
