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
  "aiskillstore/marketplace": "69efb8b6bdd43a81a35b62c20b4be3a663e331c2",
  "amd/skills": "0a8a3e52b3f92f89803164474e08eb359d10547e",
  "ClawBio/ClawBio": "35790477bfc8f951e2c6613a87530b97b9236d9c",
  "databricks-solutions/ai-dev-kit": "d2806ce2e3ab72eb7748268855af4e4779702271",
  "modelstudioai/skills": "62167f8234eeb8b37d2a704da2ec74fb36c65486",
  "openharmonyinsight/openharmony-skills": "5ae988cab6fdb8d75ac8add21e01e32dca2b1022",
  "OpenSenseNova/SenseNova-Skills": "99fdf94b0d5ae68bf62fc686229ed8801fcb39a5",
  "posit-dev/skills": "23eb8a234971dfffce4d365b84cdd7ba4f11eed5",
  "pproenca/dot-skills": "cf93c57cac89d6fc3e4194686000411567f5caf3",
  "wix/skills": "f02bfb23d85a57225f0c0e7faa3463cfbff458f9",
};

export const unseenCollections = Object.keys(unseenCommits);

/** The folders on the command line, or else public collections, which are fetched once. */
export function skillCollections(repositories = Object.keys(commits)) {
  const given = process.argv.slice(2).filter((argument) => !argument.startsWith("--"));
  return given.length > 0
    ? given
    : repositories.map((name) => checkOut("public-skills", name, commits[name] ?? unseenCommits[name]));
}
