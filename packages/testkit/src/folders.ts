import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** A folder that holds the files and is removed when the test ends. */
export function tempFolder(files: Record<string, string | Buffer> = {}): string {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "coach-test-")));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), content);
  }
  return dir;
}

/** A SKILL.md with sound frontmatter. */
export function skillText(body: string): string {
  return `---\nname: demo\ndescription: Does a demo job. Use it when asked for a demo.\n---\n\n${body}\n`;
}

/** The folder of a skill named `demo`. */
export function skillFolder(body: string, files: Record<string, string | Buffer> = {}): string {
  const entries = Object.entries({ "SKILL.md": skillText(body), ...files });
  return join(tempFolder(Object.fromEntries(entries.map(([path, text]) => [`demo/${path}`, text]))), "demo");
}
