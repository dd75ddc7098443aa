import { cpSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@skills-coach/testkit";
import { execa } from "execa";
import { chromium } from "playwright-core";
import { onTestFinished } from "vitest";

export const root = join(import.meta.dirname, "..");

/** The built CLI, with a temporary home and nothing from the environment but the PATH. */
export function cli(cwd, args, env = {}) {
  const options = {
    cwd,
    env: { PATH: process.env.PATH, HOME: tempFolder(), ...env },
    extendEnv: false,
    reject: false,
  };
  return execa(process.execPath, [join(root, "apps/cli/dist/main.cjs"), ...args], options);
}

export const json = async (cwd, args, env) => JSON.parse((await cli(cwd, [...args, "--json"], env)).stdout);

export function withExample(name) {
  const dir = tempFolder();
  cpSync(join(root, "examples", name), join(dir, name), { recursive: true });
  return dir;
}

const { stdout: browsers } = await execa("which", ["google-chrome", "chromium"], { reject: false });
export const hasBrowser = Boolean(browsers || process.env.CI);

export async function openPage(file) {
  const browser = await chromium.launch({
    executablePath: browsers.split("\n")[0],
    args: ["--disable-background-networking"],
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`file://${file}`);
  return page;
}
