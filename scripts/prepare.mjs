// Makes `npm install GIT_URL` work: npm installs this root package, so it has to hold a built CLI.
import { lstatSync, mkdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "..");
const {
  npm_config_user_agent: agent = "",
  npm_config_global: global,
  npm_config_prefix: prefix,
} = process.env;

/** On a global install, npm links the target to its temporary clone, and would unpack through that link. */
function unlinkTarget() {
  const { name } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const target = join(prefix, "lib/node_modules", name);
  const isLink = lstatSync(target, { throwIfNoEntry: false })?.isSymbolicLink();
  if (!isLink || realpathSync(target) !== root || !root.includes("git-clone")) return;
  rmSync(target);
  mkdirSync(target);
}

if (agent.startsWith("npm/")) {
  await import("./build-cli.mjs");
  if (global === "true" && prefix) unlinkTarget();
}
