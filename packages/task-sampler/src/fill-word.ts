import { posix } from "node:path";
import type { Parameter, Script, Skill, TreeFile, Word } from "@skills-coach/core";
import { evidentSpelling, exists, resolveReference } from "@skills-coach/skill-files";
import { findSample, wordsOf } from "./samples.js";

/** One value of a documented command, with what is known of its meaning. */
export interface Slot {
  word: Word;
  /** The flag before it, if it has one. */
  flag: string;
  parameter?: Parameter;
  /** What another documented command gives in the same place. */
  precedent?: string;
  /** An earlier value of the command names a file to read, so a later bare one may as well be its output. */
  followsInput: boolean;
}

export interface Filling {
  text: string;
  /** A file that the workspace has to hold. */
  file?: [path: string, TreeFile];
  role?: "input" | "output";
}

const output = /(?<![a-z])(out|output|outdir|outfile|dest|destination|save|export)(?![a-z])|^-o /i;
const folder =
  /(?<![a-z])(dir|directory|folder|project|repo|repository|codebase|root|workspace|src)(?![a-z])/i;
const file = /file|path|input/i;
/** No sample stands in for an account, a key or an address. */
const outsideWorld =
  /key|token|secret|passw|url|:\/\/|host|endpoint|account|email|bucket|region|profile|(?<![a-z])(u?id|ip|arn|org)(?![a-z])|[a-z]Id\b|\$\(|`/i;

const emptyFile: TreeFile = { content: Buffer.alloc(0), executable: false };
const extensionOf = (text: string) => /\.([a-z]\w{0,7})[>}\]]?$/i.exec(text)?.[1];
const isRelative = (path: string) => /^[\w.][\w./ -]*$/.test(path) && !path.split("/").includes("..");

/** A path that is spelled out, and that the skill neither has nor narrowly misses. */
function isUsersPath(skill: Skill, text: string): boolean {
  if (!/^[~./]*\/|^[\w*.][\w*./ -]*(\/|\.[a-z]\w{0,5})$/i.test(text) || /^\/dev\/|^\.\/?$/.test(text))
    return false;
  const path = posix.normalize(text);
  return !exists(skill, path.split("/")[0] ?? "") && !evidentSpelling(path, [...skill.files.keys()]);
}

function outputFor({ word }: Slot): Filling {
  const { text } = word;
  if (word.placeholder || !isRelative(text)) {
    const extension = extensionOf(text);
    return { text: extension ? `output.${extension}` : "output", role: "output" };
  }
  // The user's project would have the folder.
  const parent = posix.dirname(text);
  return {
    text,
    role: "output",
    file: parent === "." ? undefined : [posix.join(parent, ".keep"), emptyFile],
  };
}

function inputFor(
  skill: Skill,
  script: Script,
  { word, parameter }: Slot,
  meaning: string,
): Filling | undefined {
  const stated = extensionOf(word.text);
  const hints = [...wordsOf(`${meaning} ${parameter?.help ?? ""}`), ...script.inputFormats];
  const extensions = stated ? [stated] : hints.map((hint) => hint.replace(/^(markdown|text)$/, "md"));
  // Any prose serves as plain text.
  const sample = findSample(
    skill,
    stated === "txt" ? ["txt", "md"] : extensions,
    `${meaning} ${script.path}`,
  );
  if (!sample) return undefined;
  const isKept = !word.placeholder && isRelative(word.text);
  const stem = wordsOf(posix.basename(word.text).replace(/\.\w+\W?$/, "")).join("-");
  const text = isKept ? word.text : `sample-${stem}.${stated ?? sample.extension}`;
  return { text, file: [posix.normalize(text), sample.file], role: "input" };
}

function valueFor({ word: { text }, parameter, precedent }: Slot): string | undefined {
  const offered = /^[<{(]?([\w-]+)[|,][\w|, -]+[>})]?$|^<(\d+)-\d+>$/.exec(text);
  const known = offered?.[1] ?? offered?.[2] ?? precedent ?? parameter?.choices?.[0];
  if (known !== undefined) return known;
  if (/^(int|float)$/.test(parameter?.type ?? ""))
    return /^[\d.]+$/.exec(parameter?.default ?? "")?.[0] ?? "1";
  return /^[<{]?YYYY-MM-DD[>}]?$/.test(text) ? "2024-01-15" : undefined;
}

/** What to run in a value's place. Undefined if the reader has to fill it in, and nothing in the skill can. */
export function fillWord(skill: Skill, script: Script, page: string, slot: Slot): Filling | undefined {
  const { word, flag, parameter } = slot;
  const { prefix, rest, path } = resolveReference(skill, page, word.text);
  if (prefix.length > 2) return /[<[{$]|\.\.\./.test(rest) ? undefined : { text: rest || ".", role: "input" };
  if (!word.placeholder && !isUsersPath(skill, word.text))
    return { text: word.text, role: path && !flag ? "input" : undefined };
  const asWritten = word.placeholder ? undefined : { text: word.text };

  const value = word.placeholder ? valueFor(slot) : undefined;
  if (value !== undefined) return { text: value };
  const meaning = `${flag} ${word.text} ${parameter?.name ?? ""}`;
  const extension = extensionOf(word.text);
  if (outsideWorld.test(extension ? `${flag} ${word.text.includes("://") ? "url" : ""}` : meaning))
    return asWritten;
  if (output.test(meaning)) return outputFor(slot);
  if (
    !extension &&
    (folder.test(meaning) || word.text.includes("/") || /skill/i.test(meaning)) &&
    (word.text.endsWith("/") || !/file|name/i.test(meaning))
  )
    // The copy of the skill is a folder with code and documents in it.
    return { text: ".", role: "input" };
  if (extension && slot.followsInput && !flag && parameter?.values !== "many") return outputFor(slot);
  if (extension || file.test(meaning)) return inputFor(skill, script, slot, meaning) ?? asWritten;
  // Free text, such as a query or a title: the placeholder's own words do.
  const words = wordsOf(word.text).join("-");
  return words && !word.text.includes("$") ? { text: words } : undefined;
}
