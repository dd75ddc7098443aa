import { posix } from "node:path";
import type { Edit, Language, Script, Skill } from "@skills-coach/core";
import { isMadeExecutable, isUtf8Text, textOf } from "@skills-coach/skill-files";
import { ownScripts } from "../own-scripts.js";
import type { Rule, RuleFinding } from "../rule.js";

const interpreters: Partial<Record<Language, string>> = {
  python: "python3",
  shell: "bash",
  javascript: "node",
};

/** An interpreter at a place that only the author's machine has. */
const personalShebang = /^#!\s*\/(?:Users|home|opt\/homebrew|usr\/local)\/\S*\/(python3|node|bash)(?=\r?\n)/;

/** A shell command whose program is a path from the script's own folder, as in `"$HERE/other.sh" --fast`. */
const startsByPath =
  /(?:^|&&|\|\||\bexec|\bthen|\bdo)[ \t]{1,12}"?(?:\.|\$\{?\w+\}?|\$\(dirname "?\$0"?\))"?\/(?:[\w.-]+\/){0,4}([\w.-]+)"?(?=\s|$)/gm;

/** The file names that the skill's shell scripts start with no interpreter. */
function startedByScripts(skill: Skill, scripts: readonly Script[]): Set<string | undefined> {
  const texts = scripts
    .filter(({ language }) => language === "shell")
    .map(({ path }) => textOf(skill.files, path));
  // A script that sets run bits has seen to it, and a line that continues another holds no program.
  const commands = texts
    .filter((text) => !text.includes("chmod"))
    .map((text) => text.replace(/\\\r?\n/g, "").replace(/^/gm, " "));
  // Nor does a here-document, or a test such as `[[ a || "$HERE/b" -nt c ]]`.
  const executed = commands.map((text) =>
    text.replace(/<<-? ?["']?(\w+)[\s\S]*?\n\s*\1\b|\[\[ [^\n]{0,1000}? \]\]/g, ""),
  );
  return new Set(executed.flatMap((text) => [...text.matchAll(startsByPath)].map(([, name]) => name)));
}

export const scriptStart: Rule = {
  topic: "script-start",
  title: "Scripts can start the way they are documented",
  find(input) {
    const { skill, capabilities } = input;
    const own = new Set(ownScripts(input).map(({ path }) => path));
    const scripts = capabilities.scripts.filter(({ role }) => role !== "test");
    if (scripts.length === 0) return null;
    const started = startedByScripts(skill, scripts);
    return scripts.flatMap(({ path, language }): RuleFinding[] => {
      const uses = capabilities.commands.filter(({ script }) => script === path);
      const isDocumented = uses.some((command) => command.direct);
      const direct = isDocumented || started.has(posix.basename(path));
      const how = isDocumented ? "as documented" : "as another script starts it";
      const file = skill.files.get(path);
      if (!file || !isUtf8Text(file.content) || (!direct && language !== "shell")) return [];
      if (!direct && uses.length === 0 && !own.has(path)) return [];

      const original = textOf(skill.files, path);
      let text = original;
      const faults: [cause: string, fix: string][] = [];
      const edits: Edit[] = [];
      if (text.startsWith("\uFEFF")) {
        faults.push(["starts with a byte order mark", "remove the mark"]);
        text = text.slice(1);
      }
      if (language === "shell" ? text.includes("\r\n") : /^#!.*\r\n/.test(text)) {
        faults.push(["has Windows line ends", "change them to LF"]);
        text = text.replaceAll("\r\n", "\n");
      }
      // That interpreter may have packages that the usual one lacks, so only a run can show that this is right.
      const isPersonal = direct && personalShebang.test(text);
      if (isPersonal) {
        faults.push(["names an interpreter by a path that other machines lack", "find it with /usr/bin/env"]);
        text = text.replace(personalShebang, "#!/usr/bin/env $1");
      }
      // A shell runs a file with no shebang as shell, which suits a shell script.
      if (direct && !text.startsWith("#!") && language !== "shell" && interpreters[language]) {
        faults.push(["has no shebang", "add a shebang"]);
        text = `#!/usr/bin/env ${interpreters[language]}\n${text}`;
      }
      if (text !== original) edits.push({ type: "write", file: path, text });
      if (direct && !file.executable && !isMadeExecutable(skill, path)) {
        faults.push(["is not executable", "set its run bit"]);
        edits.push({ type: "make_executable", file: path });
      }
      if (faults.length === 0) return [];
      return [
        {
          rule: "script-cannot-start",
          mechanical: !isPersonal,
          // Many ways of copying a skill drop the run bit, and an agent gets past that by naming the interpreter.
          severity: text === original ? "warning" : "error",
          subject: `start of ${path}`,
          category: "cannot_start",
          message: `${path} can't start${direct ? ` by its own name, ${how}` : ""}: it ${faults.map(([cause]) => cause).join(" and ")}.`,
          fix: `In ${path}, ${faults.map(([, fix]) => fix).join(" and ")}.`,
          file: path,
          line: 1,
          edits,
          commands: uses.filter((command) => command.direct || language === "shell").map(({ id }) => id),
        },
      ];
    });
  },
};
