import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { sandboxTest, tempFolder } from "@skills-coach/testkit";
import { expect, onTestFinished, test } from "vitest";
import { inWorkspace, openSandbox, readOutputs, resolveInside } from "./index.js";
import { seatbelt } from "./seatbelt.js";

async function run(command, { timeoutMs = 20_000, signal, ...options } = {}) {
  const sandbox = await openSandbox({ ...options, env: { PATH: process.env.PATH, ...options.env } });
  return inWorkspace(new Map(), async (workspace) => ({
    ...(await sandbox.run({ command, workspace, timeoutMs, signal })),
    ...readOutputs(workspace, new Map()),
    kind: sandbox.kind,
  }));
}

async function listen(address) {
  const seen = { connections: 0 };
  const server = createServer((_, response) => response.end("reached")).on(
    "connection",
    () => seen.connections++,
  );
  await once(server.listen(address), "listening");
  onTestFinished(() => server.close());
  return { seen, port: server.address().port };
}

const loopback = { host: "127.0.0.1", port: 0 };
const isAlive = (marker) => execFileSync("ps", ["-eo", "args"]).includes(marker);

sandboxTest("a command writes in its workspace and nowhere else", async () => {
  const outside = tempFolder();
  const result = await run(
    `echo kept > a.txt; echo x > ${outside}/b; mkdir -p ${outside}; echo x > ${outside}/c`,
  );
  expect([...result.outputs.keys()]).toEqual(["a.txt"]);
  expect([existsSync(join(outside, "b")), existsSync(join(outside, "c"))]).toEqual([false, false]);
});

sandboxTest("the home folder and the environment are hidden, and a toolchain in the home works", async () => {
  const home = tempFolder({
    ".ssh/id": "home-secret",
    ".nvm/v1/lib/data": "toolchain-data",
    ".nvm/v1/bin/.keep": "",
  });
  symlinkSync(process.execPath, join(home, ".nvm/v1/bin/node"));
  const env = { HOME: home, PATH: `${home}/.nvm/v1/bin:${home}:${process.env.PATH}`, TOKEN: "env-secret" };
  const { stdout } = await run(
    `cat ${home}/.ssh/id ~/.ssh/id ${home}/.nvm/v1/lib/data /proc/*/environ; env; node -p 6*7`,
    { env },
  );
  expect(stdout).not.toMatch(/home-secret|env-secret/);
  expect(stdout).toMatch(/toolchain-data[\s\S]*42/);
});

sandboxTest("a variable that is granted by name arrives, and is masked in the output", async () => {
  const { stdout } = await run("echo ${#TOKEN} $TOKEN", {
    env: { TOKEN: "granted-value" },
    variables: ["TOKEN"],
  });
  expect(stdout).toBe("13 [REDACTED:known-secret]\n");
});

sandboxTest("neither a server on loopback nor a socket file can be reached", async () => {
  const socket = join(tempFolder(), "socket");
  const [tcp, unix] = [await listen(loopback), await listen(socket)];
  const { stdout } = await run(
    `curl -s http://127.0.0.1:${tcp.port}; echo $?; curl -s --unix-socket ${socket} http://x; echo $?`,
  );
  expect(stdout).toBe("7\n7\n");
  expect(tcp.seen.connections + unix.seen.connections).toBe(0);
});

sandboxTest("a host that is named can be reached, and no other", async () => {
  const [named, other] = [await listen(loopback), await listen(loopback)];
  const get = ({ port }) =>
    `curl -sf http://127.0.0.1:${port}; curl -sf --proxytunnel http://127.0.0.1:${port}`;
  const { stdout } = await run(`${get(named)}; ${get(other)}`, { hosts: [`127.0.0.1:${named.port}`] });
  expect(stdout).toBe("reachedreached");
  expect(other.seen.connections).toBe(0);
});

sandboxTest.each([
  ["finished", "true"],
  ["timeout", "trap '' TERM; while :; do sleep 1; done"],
  ["flooded", "yes"],
])("a command that ends as %s leaves no process, not even a detached one", async (status, ending) => {
  const marker = randomUUID();
  const detach = `setsid bash -c 'touch up; sleep 60; : ${marker}' & until [ -e up ]; do sleep 0.02; done`;
  const result = await run(`${detach}; echo started; ${ending}`, {
    timeoutMs: status === "timeout" ? 2000 : 20_000,
  });
  expect(result.status).toBe(status);
  expect(result.stdout.startsWith("started")).toBe(true);
  expect(result.stdout.length).toBeLessThanOrEqual(2 ** 20);
  await expect.poll(() => isAlive(marker)).toBe(false);
});

sandboxTest("an abort ends the command", async () => {
  const marker = randomUUID();
  await expect(run(`sleep 60; : ${marker}`, { signal: AbortSignal.timeout(1000) })).rejects.toThrow();
  await expect.poll(() => isAlive(marker)).toBe(false);
});

sandboxTest("a link that a command plants is not followed from outside", async () => {
  const outside = tempFolder({ secret: "x" });
  expect((await run(`ln -s ${outside}/secret a; ln -s ${outside} b; mkfifo c`)).outputs.size).toBe(0);
  const workspace = tempFolder();
  symlinkSync(outside, join(workspace, "link"));
  symlinkSync(join(outside, "new"), join(workspace, "dangling"));
  for (const path of ["link/secret", "link/new/file", "dangling", "../x", outside]) {
    expect(() => resolveInside(workspace, path)).toThrow("outside the working folder");
  }
});

test("with no sandbox it says how to get one, and runs only when trusted", async () => {
  const bin = tempFolder();
  symlinkSync("/bin/bash", join(bin, "bash"));
  const broken = tempFolder();
  symlinkSync("/bin/false", join(broken, "bwrap"));
  const env = { PATH: `${broken}:${bin}` };
  await expect(run("echo hi", { env })).rejects.toThrow(/Install bubblewrap.*--trust/);
  expect(await run("echo hi", { env, trust: true })).toMatchObject({ kind: "none", stdout: "hi\n" });
});

sandboxTest("a granted variable that is no secret is not masked", async () => {
  const env = { STAGE: "production", UNNAMED: "f3a9c1e07b5d42688e1a" };
  const { stdout } = await run("echo $STAGE $UNNAMED", { env, variables: Object.keys(env) });
  expect(stdout).toBe("production [REDACTED:known-secret]\n");
});

sandboxTest("of a folder on the PATH in the home, only installed programs are readable", async () => {
  const files = [
    "bin/deploy.sh",
    "tools/.env",
    ".local/lib/notes.txt",
    ".local/lib/python3.11/site-packages/a.py",
  ];
  const home = tempFolder(Object.fromEntries(files.map((path) => [path, `#!/bin/sh\necho in ${path}\n`])));
  chmodSync(join(home, "bin/deploy.sh"), 0o755);
  copyFileSync("/bin/echo", join(home, "bin/say"));
  const env = { HOME: home, PATH: `${home}/bin:${home}/tools:${process.env.PATH}` };
  const { stdout } = await run(`cd ${home}; cat ${files.join(" ")} | grep echo; say it runs`, { env });
  expect(stdout).toBe("echo in .local/lib/python3.11/site-packages/a.py\nit runs\n");
});

sandboxTest.runIf(process.getuid() === 0)(
  "a project among the system's folders is hidden whole",
  async () => {
    const project = mkdtempSync("/opt/coach-test-");
    onTestFinished(() => rmSync(project, { recursive: true }));
    mkdirSync(join(project, "skills/demo"), { recursive: true });
    writeFileSync(join(project, ".env"), "of the project");
    const { stdout } = await run(`cat ${project}/.env`, { hidden: [join(project, "skills/demo")] });
    expect(stdout).toBe("");
  },
);

test("the macOS profile lets no command read another process's environment, or a hidden folder", () => {
  const command = {
    script: "true",
    workspace: "/w",
    cwd: "/w",
    readable: [],
    writable: [],
    online: false,
    doors: [],
  };
  const [, profile] = seatbelt([], ["/usr/src"])(command).args;
  expect(profile).toMatch(/\(deny process-info\*\)[\s\S]*\(deny file-read-data .*"\/usr\/src"/);
  expect(profile.match(/sysctl-read.{14}/g)).toEqual(["sysctl-read (sysctl-name-"]);
  expect(profile).not.toMatch(/"kern\.(proc)?"|kern\.procargs|"\/(opt|Library|private\/etc)"/);
});
