import { existsSync, lstatSync, readdirSync, readlinkSync } from "node:fs";
import { isWithin } from "@skills-coach/skill-files";
import { startBridge } from "./doors.js";
import type { Confine } from "./open-sandbox.js";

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
const nameService = ["/etc/resolv.conf", "/etc/gai.conf", "/etc/host.conf"];

const scratchBytes = 2 ** 30;

/** Linux. The file system starts empty, so what is not named here does not exist for the command. */
export function bubblewrap(toolchains: string[], hidden: string[]): Confine {
  const system = systemFolders.filter(existsSync);
  const links = system.filter((path) => lstatSync(path).isSymbolicLink());
  const settings = readdirSync("/etc").filter((name) => systemSettings.test(name));
  const shared = [
    ...system.filter((path) => !links.includes(path)),
    ...settings.map((name) => `/etc/${name}`),
    ...certificates,
  ];
  // A project or a home may lie under /usr or /opt, as in many containers.
  const covered = hidden.filter((path) => shared.some((folder) => folder !== path && isWithin(folder, path)));
  const isShown = (path: string) =>
    [...shared, ...links].some((folder) => isWithin(folder, path)) &&
    !covered.some((folder) => isWithin(folder, path));
  const bind = (paths: readonly string[]) => paths.flatMap((path) => ["--ro-bind-try", path, path]);
  const fixed = [
    ...["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"],
    ...["--dev", "/dev", "--proc", "/proc", "--remount-ro", "/proc"],
    ...["/tmp", "/dev/shm"].flatMap((path) => ["--size", String(scratchBytes), "--tmpfs", path]),
    ...links.flatMap((path) => ["--symlink", readlinkSync(path), path]),
    ...bind(shared),
    ...covered.flatMap((path) => ["--tmpfs", path]),
  ];
  return ({ script, workspace, cwd, readable, writable, online, doors }) => {
    const bridged = doors.filter(({ socket }) => socket);
    const wanted = [
      ...toolchains,
      ...readable,
      ...(online ? nameService : []),
      ...bridged.flatMap(({ socket }) => socket ?? []),
    ].filter((path) => !isShown(path));
    const outermost = wanted.filter(
      (path) => !wanted.some((other) => other !== path && isWithin(other, path)),
    );
    return {
      file: "bwrap",
      args: [
        ...fixed,
        ...(online ? ["--share-net"] : []),
        ...bind(outermost),
        ...[workspace, ...writable].flatMap((path) => ["--bind", path, path]),
        ...["--remount-ro", "/", "--chdir", cwd],
        ...["--", "bash", "-c", bridged.length > 0 ? `${startBridge(bridged)}; ${script}` : script],
      ],
    };
  };
}
