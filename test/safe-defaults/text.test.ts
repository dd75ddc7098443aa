import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { readCatalog } from "@skills-coach/self-qa";
import { decode } from "@skills-coach/skill-files";
import { readTasks } from "@skills-coach/task-sampler";
import { scriptedServer, skillText, tempFolder } from "@skills-coach/testkit";
import { loadConfig } from "@skills-coach/workflows";
import { expect, test } from "vitest";
import { cli, json } from "../run-cli.js";
import { project } from "./project.js";

const encoded = (text, encoding) => execFileSync("iconv", ["-f", "utf-8", "-t", encoding], { input: text });
const local = ["--model", "local/m", "--agent", "chat"];

test.each([
  ["windows-1252", "Café “Müller” costs 5 € – naïve"],
  ["GBK", "把客户的工单按照优先级分类，然后交给对应的团队。"],
  ["BIG5", "把客戶的工單按照優先順序分類，然後交給對應的團隊。"],
  ["SHIFT_JIS", "お客様の問い合わせを優先度で分類して、担当のチームに渡します。"],
  ["EUC-KR", "고객의 문의를 우선순위에 따라 분류하고 담당 팀에 전달합니다."],
  ["windows-1251", "Распределите обращения клиентов по приоритету и передайте их нужной команде."],
  ["UTF-16", "Café 工单"],
])("a file in %s is read rightly", (encoding, sentence) => {
  const text = skillText(`Use the script with \`--input data.csv\` first.\n\n${sentence}`);
  expect(decode(encoded(text, encoding))).toBe(text);
});

test("evals and their input in Windows-1252, and a config in UTF-16, work as clean ones do", async () => {
  const server = await scriptedServer(({ user }) => ({ text: user }));
  const evals = [
    {
      prompt: "Greet José.",
      files: ["guests.csv"],
      checks: [{ type: "matches", pattern: "José[^]*Müller" }],
    },
  ];
  const dir = project({
    "demo/evals/evals.json": encoded(JSON.stringify(evals), "windows-1252"),
    "demo/evals/guests.csv": encoded("name\nMüller\n", "windows-1252"),
    "c.yaml": encoded("seed: 7\n", "UTF-16"),
  });
  expect((await json(dir, ["eval", "demo", ...local], server.env)).candidate.score).toBe(1);
  expect(loadConfig({ file: join(dir, "c.yaml") }).seed).toBe(7);
});

test("a SKILL.md in GBK is checked, and coach says why it leaves it alone", async () => {
  const dir = project({
    "demo/SKILL.md": encoded(skillText("请先阅读[使用指南](guide.md)。"), "GBK"),
    "demo/Guide.md": "",
  });
  const [{ findings }] = (await json(dir, ["check", "demo"])).skills;
  expect(findings.map(({ message }) => message).join()).toMatch(/not UTF-8[\s\S]*guide\.md/);
  expect((await cli(dir, ["coach", "demo"])).stderr).toContain("save it as UTF-8");
});

const named = (description, body) => `---\nname: demo\ndescription: ${description}\n---\n\n${body}\n`;

test("filler scores as low in Chinese and Japanese as in English, and a sound skill does not", async () => {
  const dir = tempFolder({
    "en/demo/SKILL.md": named(
      "A powerful professional skill.",
      "This is a powerful professional skill. Always follow best practices and deliver high quality results.",
    ),
    "zh/demo/SKILL.md": named(
      "一个强大的专业技能。",
      "这是一个强大的专业技能。请始终遵循最佳实践，确保提供高质量的结果，高效地完成用户的各种任务。",
    ),
    "ja/demo/SKILL.md": named(
      "強力で専門的なスキルです。",
      "これは強力で専門的なスキルです。常にベストプラクティスに従い、高品質な結果を提供してください。",
    ),
    "sound/demo/SKILL.md": named(
      "核对增值税发票的金额和税号。当用户要求核对发票或报销单时使用。",
      "先核对发票抬头和纳税人识别号是否与合同相同。\n\n发票金额含税，税率为百分之十三；运费单独开票。\n\n报销单超过五千元时，发票须由财务经理签字，并附上银行回单和采购订单。",
    ),
  });
  const { skills } = await json(dir, ["review", "."]);
  const [en, zh, ja, sound] = ["en", "zh", "ja", "sound"].map(
    (name) => skills.find(({ path }) => path.startsWith(name)).score,
  );
  expect(Math.max(zh, ja)).toBeLessThanOrEqual(en + 15);
  expect(sound).toBeGreaterThanOrEqual(90);
});

test("twelve Chinese tickets after one instruction split as English ones do, and tokens are counted one way", async () => {
  const tickets =
    "扣款两次 应用闪退 发票地址错误 无法登录 导出太慢 想要深色主题 项目丢失 学校折扣 验证码重复 搜索没结果 退款未到 修改套餐".split(
      " ",
    );
  const evals = tickets.map((ticket) => ({
    prompt: `请为下面这张客户工单确定优先级和负责的团队，并且只回答两行：${ticket}`,
    checks: [{ type: "contains", value: "P1" }],
  }));
  const chinese = project({ "demo/evals/evals.json": JSON.stringify(evals) }, "工单分类".repeat(1000));
  const english = project({ "demo/evals/evals.json": JSON.stringify(evals) }, "Sort tickets".repeat(1000));
  const server = await scriptedServer(() => ({ text: "No." }));
  const estimates = await Promise.all(
    [chinese, english].map((dir) => json(dir, ["eval", "demo", "--dry-run", ...local], server.env)),
  );
  expect(estimates[0].tokens).toEqual(estimates[1].tokens);
  await cli(chinese, ["tasks", "demo", "--out", "tasks", ...local], server.env);
  const { train, test: sealed } = readTasks(join(chinese, "tasks"));
  expect([train.length, sealed.length]).toEqual([6, 6]);
});

test("a Chinese placeholder is not run as a path", async () => {
  const dir = project(
    { "demo/count.py": "import sys\nopen(sys.argv[1])\n" },
    "```sh\npython3 count.py 你的文件路径\n```",
  );
  expect((await cli(dir, ["coach", "demo", "--trust"])).stdout).not.toContain("你的文件路径");
});

test("a criterion with a no-break space is read", () => {
  const speccheck =
    "- [ ] **Criterion 1**: It is polite.\n-\u00a0[\u00a0]\u00a0**Criterion\u00a02**:\u00a0It is short.\n";
  const dir = tempFolder({ "train/a/task.md": "## Objective\nGreet.\n", "train/a/speccheck.md": speccheck });
  expect(readTasks(dir).train[0].checks.map(({ criterion }) => criterion)).toEqual([
    "It is polite.",
    "It is short.",
  ]);
});

test("a catalog's text that YAML cuts at a # is pointed out", () => {
  const dir = tempFolder({
    "c.yaml": "- id: a # the first\n  prompt: Refund order #4711\n  criteria: It refunds.\n",
  });
  const notices = [];
  readCatalog(join(dir, "c.yaml"), { onEvent: ({ message }) => notices.push(message) });
  expect(notices).toEqual([expect.stringContaining('cuts "Refund order #4711"')]);
});
