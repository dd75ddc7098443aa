import { type Dirent, existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { CoachError } from "@skills-coach/core";
import { findEntry, isGenerated } from "./read-skill.js";

export interface FoundSkill {
  /** As reached from the path that was given. */
  path: string;
  /** Absolute, with links resolved. */
  dir: string;
  /** The `dir` of the nearest skill around it, among those found. */
  parent: string | null;
  /** It was reached only through a link. */
  linked: boolean;
}

/** A link may lead anywhere, even to the root of the disk, so the search goes only this far below one. */
const levelsBelowLink = 3;

function realFolder(path: string): string | undefined {
  return existsSync(path) && statSync(path).isDirectory() ? realpathSync.native(path) : undefined;
}

function startingFolder(path: string): string {
  if (!existsSync(path)) throw new CoachError("input", `${path} does not exist.`);
  if (statSync(path).isDirectory()) return join(path, ".");
  if (findEntry([basename(path)])) return dirname(path);
  throw new CoachError("input", `${path} is a file. Give a SKILL.md, or a folder with skills in it.`);
}

interface SearchOptions {
  /** Hears of the folders that could not be searched. */
  onUnreadable?(path: string): void;
  /** Is filled with each folder's entries, so that `openSkill` need not list them again. */
  listings?: Map<string, Dirent[]>;
}

/** Every skill at or under the paths, once each and in order. */
export function findSkills(
  paths: readonly string[],
  { onUnreadable, listings }: SearchOptions = {},
): FoundSkill[] {
  const found = new Map<string, FoundSkill>();
  const searched = new Set<string>();
  const links: { path: string; levels: number }[] = [];
  const linkedEntries = new Map<string, string>();

  function search(path: string, dir: string, levels: number, inSkill: boolean): void {
    if (searched.has(dir)) return;
    searched.add(dir);
    let listing: Dirent[] = [];
    try {
      listing = readdirSync(dir, { withFileTypes: true });
      listings?.set(dir, listing);
    } catch {
      if (!inSkill) onUnreadable?.(path);
    }
    const entry = findEntry(listing.filter((item) => !item.isDirectory()).map(({ name }) => name));
    if (entry) found.set(dir, { path, dir, parent: null, linked: levels !== Infinity });
    if (levels === 0) return;
    for (const item of listing) {
      if (item.isFile() || isGenerated(item.name)) continue;
      const below = path === "." ? item.name : path + sep + item.name;
      if (item.isDirectory()) search(below, dir + sep + item.name, levels - 1, inSkill || Boolean(entry));
      else if (item.name === entry) linkedEntries.set(dir, below);
      // A skill is data, so no link inside one is followed out of it.
      else if (!inSkill && !entry) links.push({ path: below, levels: Math.min(levels - 1, levelsBelowLink) });
    }
  }

  for (const path of paths.map(startingFolder)) search(path, realpathSync.native(path), Infinity, false);
  // Links come last, so that a skill is known by its own path where it has one.
  for (const { path, levels } of links) {
    const dir = realFolder(path);
    if (dir) search(path, dir, levels, false);
  }
  for (const [dir, entry] of linkedEntries) {
    const original = existsSync(entry) ? dirname(realpathSync.native(entry)) : dir;
    if (original !== dir && found.has(original) && !linkedEntries.has(original)) found.delete(dir);
  }
  for (const skill of found.values()) {
    let above = skill.dir;
    while (!skill.parent && above !== dirname(above) && searched.has(above)) {
      above = dirname(above);
      if (found.has(above)) skill.parent = above;
    }
  }
  return [...found.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}
