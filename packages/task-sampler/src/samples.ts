import { posix } from "node:path";
import type { Skill, TreeFile } from "@skills-coach/core";
import { markdownFiles, remembered, wholeTree } from "@skills-coach/skill-files";

/** Something in the skill that may serve as a command's input. */
interface Sample {
  extension: string;
  /** Its path, or the heading and the line above a code block. */
  label: string;
  file: TreeFile;
  /** How plainly it is meant as a sample. */
  standing: number;
}

const sampleName = /sample|example|fixture|demo|^evals\/.*\//i;
/** Settings, schemas and expected results have the endings of data, and are nobody's input. */
const noInput =
  /(^|\/)(\.|package(-lock)?\.json|tsconfig|licen[cs]e|requirements|agents\/openai)|schema\.json$|expected|^evals\/[^/]+$/i;
const dataBlock = /^(json|jsonl|yaml|yml|csv|tsv|xml|toml|html|sql)$/;
const largestSample = 2 ** 20;

const sameKind = (extension: string) => extension.toLowerCase().replace("yml", "yaml");

export const wordsOf = (text: string): string[] => text.toLowerCase().match(/[a-z]{2,}/g) ?? [];

/** A block often only sketches its data, with dots and comments. */
function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

const samplesOf = remembered((skill: Skill): Sample[] => {
  const files = [...wholeTree(skill)]
    .filter(([path, { content }]) => !noInput.test(path) && content.length <= largestSample)
    .map(([label, file]) => ({
      extension: sameKind(posix.extname(label).slice(1)),
      label,
      file,
      standing: sampleName.test(label) ? 2 : 1,
    }));
  const blocks = [...markdownFiles(skill).values()]
    .flatMap(({ blocks }) => blocks)
    .filter(({ language, text }) => dataBlock.test(language) && (language !== "json" || isJson(text)))
    .map(({ language, heading, context, text }) => ({
      extension: sameKind(language),
      label: `${heading} ${context}`,
      file: { content: Buffer.from(text), executable: false },
      standing:
        Number(/input/i.test(heading + context)) - Number(/output|respon|result/i.test(heading + context)),
    }));
  return [...files, ...blocks].filter(({ extension, standing }) => extension && standing >= 0);
});

/** The sample with one of these endings that has most words in common with what is wanted. */
export function findSample(skill: Skill, extensions: readonly string[], wanted: string): Sample | undefined {
  const words = wordsOf(wanted);
  const fit = ({ label, standing, extension }: Sample) =>
    standing + 2 * words.filter((word) => word !== extension && wordsOf(label).includes(word)).length;
  for (const extension of extensions.map(sameKind)) {
    const fitting = samplesOf(skill).filter((sample) => sample.extension === extension);
    if (fitting.length > 0) return fitting.reduce((best, other) => (fit(other) > fit(best) ? other : best));
  }
}
