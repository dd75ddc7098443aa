import { words } from "@skills-coach/core";

/** The words that make a sentence of a list, in English and the larger languages that share its letters. */
const grammar = `a an the and or but nor if then than so as of to in on at by for from with without into onto over under up
down out off about after before between through during per via is are was were be been being am do does did has have had
can could may might must shall should will would not no it its this that these those there here i we you he she they me us
him her them my our your his their who whom whose which what when where why how while all any each every some such both
either neither only also too very just because until unless else
el la los las un una de del en y que por para con se es al le les des du et est pour dans sur avec ou der die das und ist
mit von zu den ein eine nicht für auf os um uma em não com da il di che non`;

/** Words that could stand in any skill: plain verbs, praise, the names of sections, and dummy text. */
const anywhere = `use user usage skill agent assistant claude codex ai model task job work thing stuff something anything
everything nothing way kind type sort part item case example sample need want ask request help helper helpful make get give
take put go come see look know think say tell try keep let set run execute execution perform handle process manage apply
provide support allow enable ensure include contain follow start begin finish end complete continue proceed create generate
produce build add check verify validate validation review read write save return show find consider consideration remember
note achieve deliver improve improvement optimize enhance leverage utilize streamline maximize empower facilitate implement
implementation understand analyze analysis describe description explain mention refer cover prepare gather define document
one two three four five first second third next last final more most less many much few several various other another same
different new old good great best better well right correct proper appropriate relevant important necessary essential key
critical main general generic specific common standard basic simple easy clear careful thorough comprehensive complete full
robust reliable efficient effective powerful advanced professional high low quality excellent excellence optimal seamless
scalable flexible modern innovative ultimate amazing awesome useful valuable value successful success safe safety secure
reproducible reproducibility consistent accurate detail extra additional further overall always never often usually
sometimes again now please sure possible available require requirement prerequisite workflow step output input resource
reference overview introduction summary conclusion section heading title purpose goal instruction guide guideline guidance
practice tip troubleshoot troubleshooting faq setup install installation configuration result outcome report data
information content context file folder directory dir path script tool command test asset template doc documentation
readme md py sh python bash echo print pass true false none null def assert import api env export token error issue problem
solution approach method strategy framework system feature function functionality capability operation action activity
automation automate productivity performance experience expert industry business enterprise world class cutting edge state
art synergy stakeholder align aspect factor matter point time situation scenario level range variety wide number lot
trigger keyword word text line sentence paragraph filler padding placeholder todo tbd etc foo bar baz blah hello like
accordingly according mind attention care meet expect expectation design intend mean become really whenever
lorem ipsum dolor sit amet consectetur adipiscing elit sed eiusmod tempor incididunt ut labore dolore magna aliqua enim ad
minim veniam quis nostrud exercitation ullamco laboris nisi aliquip ex ea commodo consequat duis aute irure reprehenderit
voluptate velit esse cillum eu fugiat nulla pariatur excepteur sint occaecat cupidatat proident sunt culpa qui officia
deserunt mollit anim id laborum`;

/** The same two kinds of word in Chinese and Japanese, as the segmenter divides them. */
const anywhereUnspaced = `一个 一個 这个 这是 这些 这样 那个 任何 所有 各种 每个 一些 可以 能够 应该 需要 必须 如果 以及 并且 或者 然后 首先 最后 其他
我们 你的 您的 进行 通过 根据 为了 非常 始终 总是 不要 时候 使用 用户 用于 技能 助手 模型 任务 工作 事情 方式 方法 部分 示例 例子 请求 帮助
提供 支持 确保 保证 包括 遵循 遵守 按照 开始 完成 继续 创建 生成 处理 管理 应用 执行 运行 检查 验证 审查 读取 保存 返回 显示 考虑 注意 实现
提高 提升 改进 优化 利用 理解 了解 分析 描述 说明 准备 更多 最佳 最好 良好 正确 适当 合适 相关 重要 必要 关键 主要 一般 通用 具体 标准 基本
简单 清晰 仔细 认真 全面 完整 可靠 高效 有效 强大 高级 先进 专业 质量 高质量 优秀 卓越 出色 灵活 创新 有用 价值 成功 安全 一致 准确 细节
要求 需求 流程 步骤 输出 输入 资源 参考 概述 简介 介绍 总结 目的 目标 指南 实践 建议 配置 结果 报告 数据 信息 内容 文件 脚本 工具 命令 测试
文档 错误 问题 解决 方案 策略 系统 功能 能力 操作 自动 效率 性能 体验 专家 行业 业务 企业 情况 场景 水平 期望 满足 满意 交付 智能 保持 做好
スキル アシスタント ユーザー ユーザ モデル タスク ベスト プラクティス ベストプラクティス プロ プロフェッショナル フェッ ショナル ツール ファイル
データ ステップ ワーク フロー ワークフロー サポート ガイド ガイドライン システム エラー レポート ニーズ プロセス パフォーマンス 作業 仕事 方法 使用
利用 依頼 支援 確認 実行 処理 作成 完了 開始 理解 説明 改善 最適 向上 最高 最良 適切 必要 重要 強力 高度 専門 品質 効率 効果 正確 丁寧 慎重
注意 常に 様々 包括 結果 出力 入力 情報 概要 手順 要件 要求 機能 問題 解決 対応 場合 状況 期待 成果 業界 従う 従い 従って 行う 行い 優れ 高い 良い`;

/** Rough, but the same for `table`, `tables` and `tabled`. */
function stem(word: string): string {
  if (word.length <= 3) return word;
  const root = word.replace(/(?:ies|ied|ily)$/, "y").replace(/(?<=...)(?:ing|ed|ly|(?<!s)s)$/, "");
  return root.replace(/(?<=..)e$/, "").replace(/(?<=..)(.)\1$/, "$1");
}

const grammarWords = new Set(grammar.split(/\s/));
let genericStems: Set<string> | undefined;

const word =
  /[a-z\u00df-\u024f\u0370-\u1fff\uac00-\ud7af][a-z\d\u00df-\u024f\u0370-\u1fff\uac00-\ud7af]*|[\u3041-\u30ff\u4e00-\u9fff]+/g;

export interface Wording {
  /** How many words hold sentences together, and how many say something. */
  grammar: number;
  content: number;
  /** The stems of the words that are particular to a subject. */
  terms: string[];
}

export function wordingOf(text: string): Wording {
  genericStems ??= new Set(
    `${anywhere} ${anywhereUnspaced}`.split(/\s/).flatMap((item) => [item, stem(item), stem(`${item}ing`)]),
  );
  const wording: Wording = { grammar: 0, content: 0, terms: [] };
  const runs = text.toLowerCase().match(word) ?? [];
  for (const item of runs.flatMap((run) => (run.charCodeAt(0) > 0x3000 ? words(run) : run))) {
    if (grammarWords.has(item) || /^[\u3041-\u309f]+$/.test(item)) wording.grammar++;
    else if (item.length > 1 && item.length <= 40) {
      wording.content++;
      const root = stem(item);
      if (!genericStems.has(root)) wording.terms.push(root);
    }
  }
  return wording;
}

/** A long run of words in Latin letters with nothing that joins them into a sentence. */
export function isWordList(text: string, { grammar, content }: Wording): boolean {
  return content >= 12 && grammar * 20 < content && /^[\sa-z\d,.;&/'"-]*$/i.test(text);
}
