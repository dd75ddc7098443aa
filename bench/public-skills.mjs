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

/** The latest draw. Rules are mended for what a draw shows, so a new measurement needs new collections. */
const unseenCommits = {
  "apify/agent-skills": "64aa987a6c6d1609a09aa6ed717c5ba8687e1392",
  "binance/binance-skills-hub": "758772705aa5033968018206910202f81439d50a",
  "borghei/Claude-Skills": "8af464db1719d78007b18bb60079f805ab857739",
  "ellmos-ai/skills": "bbb3b46422d9d332a8ad547e1a332c42df279068",
  "grafana/skills": "dabe5c7b560e7db1067efd0e9a62be3204cd18e8",
  "hashicorp/agent-skills": "5e30fa5c867ba6777c37e4206babfd08049c396f",
  "jeremylongshore/claude-code-plugins-plus-skills": "9eb04e0e9e975b8ae9cb8d27985a759899180738",
  "JetBrains/skills": "3f53782dec7b5424bf6e8efbb90a46ee26f31798",
  "Lu1sDV/skillsmd": "7d1f116e296542e737e14ae840af717456510f4d",
  "Wbunker/skills-repo": "4f227d881b82df6f27b819145c36e71fcd5dddf4",
  "zeroes-ones/Skills": "e9d900934010a8b730e3939c7b839bec29c2c9f8",
};

export const unseenCollections = Object.keys(unseenCommits);

/** The folders on the command line, or else public collections, which are fetched once. */
export function skillCollections(repositories = Object.keys(commits)) {
  const given = process.argv.slice(2).filter((argument) => !argument.startsWith("--"));
  return given.length > 0
    ? given
    : repositories.map((name) => checkOut("public-skills", name, commits[name] ?? unseenCommits[name]));
}
