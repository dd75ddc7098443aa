import { checkOut } from "./tools.mjs";

const commits = {
  "anthropics/claude-plugins-official": "340e33aef211d95769d252324854497af871dafe",
  "anthropics/skills": "9d2f1ae187231d8199c64b5b762e1bdf2244733d",
  "coreyhaines31/marketingskills": "c21a984a56da10fb6085e6334f6f60929220a4da",
  "daymade/claude-code-skills": "723a962ddca0f89a67f43963b20fc8949a2c79e1",
  "dotnet/skills": "1b8f2aa1e4e691c8176312829f67e367cdfc1862",
  "getsentry/skills": "6abccd60c704f669423d6a06ff0809fa39513ce8",
  "github/awesome-copilot": "ab7544d03d4c49fdd07f5958e1888ad39c4118e2",
  "KaiserWhoLearns/skillsbench": "037a854d3d15ef93a016bb8425124a195e7d5ad9",
  "LeoYeAI/openclaw-master-skills": "483be787e1e69e53d7d9e2e9e96f7814f9e0d8c5",
  "mattpocock/skills": "ed37663cc5fbef691ddfecd080dff42f7e7e350d",
  "obra/superpowers": "44c9b2d6e889982ac18c27d05a19fefe335194e1",
  "openai/skills": "f6b8344b4e519f964d8884d6f60b57991f3f4993",
  "tradermonty/claude-trading-skills": "769a6c88b16ccdc3239a14fcbaf9ef2c44d183a8",
  "vercel-labs/agent-skills": "b9c8ee0643d87d3c5a953d1e22382ff2ead39229",
  "alirezarezvani/claude-skills": "7d493fed97e4d57553630e1a2432c1c02bf5b2b3",
  "K-Dense-AI/claude-scientific-skills": "899a51bfbd63218153b272c9459dcb4a7ae88da6",
  "wshobson/agents": "367cb6a4a182cf7e9b0a17c9429f7411ddd9cf35",
  "trailofbits/skills": "293fb74c3151cceda32a85a545fe8acd67f8f5c6",
};

/** No rule was tuned on these. Whoever tunes one on them has to draw others. */
const unseenCommits = {
  "bitranox/bitranox-skills": "4aca4f1daea7cd2a10862e7ed3b273ae265e717f",
  "broomva/skills": "f56afc5254a4cd7e6a4aaf7b66d7538f43470cc1",
  "chujianyun/skills": "b49170785b4c527488ebfdcab8638137bdcdf60f",
  "cloudflare/skills": "73070f8d454c534bbc50155dec8f45d1fc7fa7db",
  "datadog-labs/agent-skills": "69cca0e752d3a703d0b16ce7eaeaa787f2f90fd4",
  "grahama1970/agent-skills": "b70dab3b3fd0702f2c0df051359deacc1839fe15",
  "hookdeck/webhook-skills": "f8a48018583392f7ec4346d7325e90291b528e3a",
  "nocobase/skills": "be9b4dfcd15c9a94465e7f50f16e3fe21b4d0080",
  "openai/plugins": "3fdeeb4970a1fa176ccabf873ae64fd6053cb2b0",
  "TerminalSkills/skills": "7a5cc96749b07bcbd33d4f27e98a26a3dba456ca",
  "yigitkonur/skills-by-yigitkonur": "5d8986b118e2d0aade6297268aa10e001d9eecc0",
};

export const unseenCollections = Object.keys(unseenCommits);

/** The folders on the command line, or else public collections, which are fetched once. */
export function skillCollections(repositories = Object.keys(commits)) {
  const given = process.argv.slice(2).filter((argument) => !argument.startsWith("--"));
  return given.length > 0
    ? given
    : repositories.map((name) => checkOut("public-skills", name, commits[name] ?? unseenCommits[name]));
}
