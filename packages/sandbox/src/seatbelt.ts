import type { Confine } from "./open-sandbox.js";

const under = (parent: string, names: string) => names.split(" ").map((name) => `${parent}/${name}`);

// Of /opt, /Library and /private/etc, only what programs need to start: the rest may hold credentials.
const systemFolders = [
  ...["/usr", "/bin", "/sbin", "/System", "/Applications", "/nix/store", "/dev"],
  ...under("/opt", "homebrew local X11"),
  ...under("/Library", "Apple Developer Fonts Frameworks Java Perl Python Ruby"),
  ...under(
    "/private/etc",
    "group hosts localtime passwd protocols services ssl/cert.pem ssl/certs ssl/openssl.cnf",
  ),
  ...under("/private/var", "db/timezone db/dyld select"),
];

// The data volume is a second way into every home folder, and Homebrew's services keep their data in var.
const privateFolders = ["/System/Volumes/Data", "/opt/homebrew/var", "/usr/local/var"];

// With any sysctl, a command could read the arguments and the environment of the user's other processes.
const sysctlPrefixes = ["hw.", "machdep.cpu.", "kern.os", "sysctl.proc_", "vm.loadavg"];
const sysctlNames =
  "argmax boottime hostname maxfiles maxfilesperproc maxproc ngroups secure_kernel usrstack64 version";

const each = (filter: string, values: readonly string[]) =>
  values.map((value) => `(${filter} ${JSON.stringify(value)})`).join(" ");

/** macOS. Everything is denied except what is named here, and a later rule overrides an earlier one. */
export function seatbelt(toolchains: string[], hidden: string[]): Confine {
  return ({ script, workspace, readable, writable, online, doors }) => {
    const own = each("subpath", [workspace, ...writable]);
    const kernel = sysctlNames.split(" ").map((name) => `kern.${name}`);
    const profile = [
      "(version 1) (deny default) (deny process-info*)",
      "(allow process-exec process-fork file-read-metadata ipc-posix-sem ipc-posix-shm)",
      `(allow sysctl-read ${each("sysctl-name-prefix", sysctlPrefixes)} ${each("sysctl-name", kernel)})`,
      "(allow signal process-info* (target same-sandbox))",
      '(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))',
      `(allow file-read* (literal "/") ${each("subpath", systemFolders)})`,
      `(deny file-read-data ${each("subpath", [...privateFolders, ...hidden.filter((path) => path !== "/")])})`,
      `(allow file-read* file-read-data ${each("subpath", [...toolchains, ...readable])} ${own})`,
      `(allow file-write* (literal "/dev/null") (subpath "/dev/fd") ${own})`,
      `(allow system-socket (socket-domain AF_UNIX)) (allow network-bind network-inbound network-outbound ${own})`,
      ...doors.map(({ port }) => `(allow network-outbound (remote ip "localhost:${port}"))`),
      // Names, certificates and the Keychain are all services of the system.
      online ? "(allow network-outbound system-socket mach-lookup)" : "",
    ];
    return {
      file: "/usr/bin/sandbox-exec",
      args: ["-p", profile.join("\n"), "bash", "-c", script],
    };
  };
}
