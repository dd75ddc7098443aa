import { type Capabilities, isCoachError, shellQuote, type Task, unique } from "@skills-coach/core";
import type { TrySolution } from "./validate-draft.js";

const usualPrograms =
  "python3 node git jq sqlite3 zip unzip pandoc soffice pdftotext qpdf ffmpeg convert make gcc";
const usualPythonModules = "openpyxl pypdf pdfplumber reportlab docx pptx PIL pandas numpy yaml lxml pytest";

const listModules =
  "import importlib.util as u, sys; [print('Python module', m) for m in sys.argv[1:] if u.find_spec(m)]";

const survey: Task = {
  id: "draft",
  title: "What is installed",
  kind: "standard",
  origin: "probe",
  prompt: "List what is installed.",
  files: new Map(),
  checks: [],
};

/** Which of the skill's dependencies, and of the usual tools for making and reading files, a task could use. */
export async function findInstalled({ scripts }: Capabilities, trySolution: TrySolution): Promise<string[]> {
  const dependencies = scripts.flatMap((script) => script.dependencies);
  function wanted(ecosystem: string, usual: string): string {
    const own = dependencies.filter((item) => item.ecosystem === ecosystem).map(({ module }) => module);
    const names = ecosystem === "pypi" ? own.map((name) => name.replace(/\..*/, "")) : own;
    return unique([...names, ...usual.split(" ")])
      .filter(Boolean)
      .map(shellQuote)
      .join(" ");
  }
  const command = [
    `for name in ${wanted("system", usualPrograms)}; do command -v -- "$name" >/dev/null && echo "$name"; done`,
    `python3 -c ${shellQuote(listModules)} ${wanted("pypi", usualPythonModules)}`,
  ].join("\n");
  try {
    const { answer } = await trySolution(survey, { steps: [{ command }], answer: "" });
    return answer.split("\n").filter(Boolean);
  } catch (error) {
    // When workers do the rollouts, this machine need not have a sandbox.
    if (isCoachError(error, "sandbox")) return [];
    throw error;
  }
}
