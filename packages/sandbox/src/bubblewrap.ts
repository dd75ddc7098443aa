import { existsSync, lstatSync, readdirSync, readlinkSync } from "node:fs";
import { isWithin } from "@skills-coach/skill-files";
import type { Confine } from "./open-sandbox.js";
import { proxyPort, startBridge } from "./proxy.js";

const systemFolders = [
  "/usr",
  "/bin",
  "/sbin",
  "/lib",
  "/lib32",
  "/lib64",
  "/opt",
  "/nix/store",
  "/var/cache/fontconfig",
];

// Only the parts of /etc that programs need to start: the rest may hold credentials.
const systemSettings =
  /^(alternatives|ld\.so\..*|passwd|group|hosts|nsswitch\.conf|localtime|timezone|os-release|mime\.types|fonts|protocols|services|ca-certificates|crypto-policies|java.*|python3.*|perl|libreoffice|ImageMagick.*|matplotlibrc|chromium.*)$/;
const certificates = ["/etc/ssl/certs", "/etc/ssl/openssl.cnf", "/etc/pki/ca-trust", "/etc/pki/tls/certs"];

const scratchBytes = 2 ** 30;

/** Linux. The file system starts empty, so what is not named here does not exist for the command. */
export function bubblewrap(readable: string[], proxySocket: string | undefined): Confine {
  const system = systemFolders.filter(existsSync);
  const links = system.filter((path) => lstatSync(path).isSymbolicLink());
  const settings = readdirSync("/etc").filter((name) => systemSettings.test(name));
  const wanted = [...system, ...settings.map((name) => `/etc/${name}`), ...certificates, ...readable];
  if (proxySocket) wanted.push(proxySocket);
  const mounts = wanted.filter(
    (path) => !links.includes(path) && !wanted.some((other) => other !== path && isWithin(other, path)),
  );
  const fixed = [
    ...["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"],
    ...["--dev", "/dev", "--proc", "/proc", "--remount-ro", "/proc"],
    ...["/tmp", "/dev/shm"].flatMap((path) => ["--size", String(scratchBytes), "--tmpfs", path]),
    ...links.flatMap((path) => ["--symlink", readlinkSync(path), path]),
    ...mounts.flatMap((path) => ["--ro-bind-try", path, path]),
  ];
  return ({ script, workspace, cwd }) => ({
    file: "bwrap",
    args: [
      ...fixed,
      ...["--bind", workspace, workspace, "--remount-ro", "/", "--chdir", cwd],
      ...["--", "bash", "-c", proxySocket ? `${startBridge(proxySocket)}; ${script}` : script],
    ],
    proxyPort: proxySocket ? proxyPort : undefined,
  });
}
