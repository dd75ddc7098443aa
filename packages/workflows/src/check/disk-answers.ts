import { createHash } from "node:crypto";
import { type Disk, realDisk } from "@skills-coach/skill-files";

/** What the disk outside a skill said during its check, by path: whether it exists, or a hash of its folders. */
export interface Answers {
  exists: Record<string, boolean>;
  folders: Record<string, string>;
}

/** Skills that lie side by side ask the same questions. */
function askedOnce<Answer>(ask: (path: string) => Answer): (path: string) => Answer {
  const known = new Map<string, Answer>();
  return (path) => {
    const answer = known.get(path) ?? ask(path);
    known.set(path, answer);
    return answer;
  };
}

function openDisk() {
  const foldersIn = askedOnce(realDisk.foldersIn);
  return {
    exists: askedOnce(realDisk.exists),
    foldersIn,
    hashOf: askedOnce((path) => createHash("sha1").update(foldersIn(path).join("/")).digest("base64")),
  };
}

/** Gives the function that makes, for each skill, a disk that writes down its answers. */
export function notingDisk(): () => { disk: Disk; answers: Answers } {
  const { exists, foldersIn, hashOf } = openDisk();
  return () => {
    const answers: Answers = { exists: {}, folders: {} };
    const disk: Disk = {
      exists: (path) => (answers.exists[path] ??= exists(path)),
      foldersIn(path) {
        answers.folders[path] = hashOf(path);
        return foldersIn(path);
      },
    };
    return { disk, answers };
  };
}

/** Gives the function that tells whether the disk would answer the same today. */
export function answerTester(): (answers: Answers) => boolean {
  const { exists, hashOf } = openDisk();
  return (answers) =>
    Object.entries(answers.exists).every(([path, answer]) => exists(path) === answer) &&
    Object.entries(answers.folders).every(([path, hash]) => hashOf(path) === hash);
}
