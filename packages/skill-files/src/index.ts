export { zipTree } from "./archive.js";
export {
  codexSettingsOf,
  frontmatterBlockOf,
  frontmatterOf,
  requirementsOf,
  triggersByItself,
} from "./declarations.js";
export { changedPaths, diffTrees } from "./diff.js";
export { applyEdits, locate } from "./edit.js";
export { decode, isText, isUtf8Text } from "./encoding.js";
export { type FoundSkill, findSkills } from "./find-skills.js";
export { type Frontmatter, type FrontmatterEntry, readFrontmatter } from "./frontmatter.js";
export { askGit, gitGuards, withoutFilters } from "./git.js";
export { hashSkill, hashTree } from "./hash.js";
export { checkoutAround, ignoredIn } from "./ignored.js";
export { levelOf } from "./levels.js";
export { lineFinder } from "./lines.js";
export {
  coveredBy,
  isMadeExecutable,
  looksLikePath,
  type Markdown,
  markdownFiles,
  type Passage,
  scanMarkdown,
} from "./markdown.js";
export { changesBetween, type FileChange, rebaseChange } from "./merge.js";
export { isEnvFile, isGranted, openSkill, readCopy, readSkill, skillFromFiles } from "./read-skill.js";
export { isWithin, type Listings, readTree } from "./read-tree.js";
export { exists, inNestedSkill, type Reference, resolveReference } from "./references.js";
export { remembered } from "./remembered.js";
export { replaceFile } from "./replace-file.js";
export { isAlive, makeScratch, removeScratch, sweepScratch, unlock } from "./scratch.js";
export { showMarkdown, showRequest, showWork } from "./show.js";
export { evidentFlag, evidentSpelling } from "./spelling.js";
export { stampOf } from "./stamp.js";
export { type Disk, realDisk, type Surroundings, surroundingsOf } from "./surroundings.js";
export { showTree, textOf, textTree, wholeTree } from "./tree.js";
export { writeChanges, writeTree } from "./write-tree.js";
export { describeYamlFault, isDeeperThan, parseYaml } from "./yaml.js";
