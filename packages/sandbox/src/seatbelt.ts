import type { Confine } from "./open-sandbox.js";

const systemFolders = [
  ...["/usr", "/bin", "/sbin", "/opt", "/System", "/Library", "/Applications", "/nix/store", "/dev"],
  ...["/private/etc", "/private/var/db/timezone", "/private/var/db/dyld", "/private/var/select"],
];

const subpaths = (paths: string[]) => paths.map((path) => `(subpath ${JSON.stringify(path)})`).join(" ");

/** macOS. Everything is denied except what is named here. */
export function seatbelt(toolchains: string[]): Confine {
  return ({ script, workspace, readable, doors }) => {
    const profile = [
      "(version 1) (deny default)",
      "(allow process-exec process-fork sysctl-read file-read-metadata ipc-posix-sem ipc-posix-shm)",
      "(allow signal process-info* (target same-sandbox))",
      '(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))',
      `(allow file-read* (literal "/") ${subpaths([...systemFolders, ...toolchains, ...readable, workspace])})`,
      // The data volume is a second way into every home folder.
      `(deny file-read-data ${subpaths(["/System/Volumes/Data", "/Library/Keychains"])})`,
      `(allow file-write* (literal "/dev/null") ${subpaths(["/dev/fd", workspace])})`,
      ...doors.map(({ port }) => `(allow network-outbound (remote ip "localhost:${port}"))`),
    ];
    return {
      file: "/usr/bin/sandbox-exec",
      args: ["-p", profile.join("\n"), "bash", "-c", script],
    };
  };
}
