// Builds the CLI alone, with nothing but Node and npm. The Action and an install from git both start here.
import { execFileSync } from "node:child_process";
import { join } from "node:path";

// npm hands its own settings to scripts, and a nested install would obey them: `--global`, for one.
const inherited = /^npm_config_(global|prefix|location|user_agent|package|call|dry_run)$/i;
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !inherited.test(name)));

function pnpm(...args) {
  // `npm pack` reads the tarball's name from stdout.
  const stdio = ["ignore", process.stderr, process.stderr];
  execFileSync("npm", ["run", "--silent", "pnpm", "--", ...args], {
    cwd: join(import.meta.dirname, ".."),
    env,
    stdio,
  });
}

pnpm("install", "--frozen-lockfile", "--ignore-scripts", "--config.confirm-modules-purge=false", "--silent");
pnpm("--filter", "skills-coach", "--silent", "run", "build");
