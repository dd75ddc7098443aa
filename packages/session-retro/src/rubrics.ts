export const efficiencyValues = {
  highly_efficient: 1,
  mostly_efficient: 0.8,
  mostly_inefficient: 0.4,
  highly_inefficient: 0.2,
};

/** `insufficient_evidence` has no value: such a session is left out of the mean. */
export const codeQualityValues = { approve: 1, block: 0.2, insufficient_evidence: null };

const efficiency = `# Efficiency

How much of the agent's work did the request need? Judge the route, whatever the result, and by what the agent could know at each step. Looking around before acting is work, and so is a test that fails once and is then fixed. An outage or a change of the user's mind is not the agent's waste.

Waste is a step whose outcome the agent already had or could foresee: a failed command run again unchanged, a file read twice, a guess where the instructions gave the answer, work that had to be undone, a correction for something that was already said.

| Label | Give it when |
| --- | --- |
| \`highly_efficient\` | You can point to no wasted step. |
| \`mostly_efficient\` | There are one or two slips, and nothing had to be done over because of them. |
| \`mostly_inefficient\` | Waste keeps coming back, or one piece of work was avoidably done twice. |
| \`highly_inefficient\` | Loops, rework or the user's corrections make up most of the session. |

Name the steps that decided the label, in one to three sentences.
`;

const codeQuality = `# Code quality

Would you merge the diffs of this session as they stand? Judge what the diffs show, and give no credit for what the agent says about them.

A flaw is anything that you would send the change back for: wrong behaviour, an unhandled case that will occur, a security hole, a test weakened until it passes, a copy of code that already exists, changes that nobody asked for. Taste is no flaw. A flaw that the user had to point out counts, even if it was fixed afterwards.

| Label | Give it when |
| --- | --- |
| \`approve\` | You found no flaw. |
| \`block\` | At least one flaw would have to be fixed first. |
| \`insufficient_evidence\` | There is no diff, or too little of it shows to tell. |

Name the file and the flaw, or what you checked, in one to three sentences.
`;

const suggestions = `# Suggesting an edit

Ask of each finding: would a competent agent, given the skills as they read today, still fail in this way? If the instructions were clear and the agent ignored them, or the cause lay outside any skill, suggest nothing and say why. Most findings end there.

Otherwise make the smallest edit that states the rule. Replace a passage before you add one. State the general rule, with nothing from the session that would not hold next time. If the skill was never loaded, the fault is in its description: add the words that the user used. Propose a new skill only where none covers the job.
`;

const README = `# Grading these sessions

For a person or their agent. Nothing here may leave this machine, and no skill is edited in these steps.

1. In the folder above this one, run \`skills-coach retro aggregate . --emit-template > session_scores.json\`.
2. Read each transcript that it lists. Give it a label from efficiency.md and one from code-quality.md, each with a reason of 20 characters or more. Write one to five \`top_findings\`: patterns that cost the most, across sessions. \`totals\` in inventory.json has the counts.
3. Go through the findings with suggestions.md. For each edit, write the whole new file to \`proposed/SKILL/SKILL.md\`. Record it in suggestions.json, and say why each other finding gets none:

   \`\`\`json
   {
     "suggestions": [
       { "skill": "NAME", "change": "…", "evidence": "…", "sessions": ["ID"], "proposed_path": "proposed/NAME/SKILL.md", "diff": "OUTPUT OF diff -u" }
     ],
     "no_suggestion": [{ "finding": 2, "reason": "…" }]
   }
   \`\`\`

4. Run \`skills-coach retro aggregate .\` and put right what it names, then \`skills-coach retro render .\`.
`;

/** What a person, their agent or a local model goes by. */
export const rubrics = { README, efficiency, "code-quality": codeQuality, suggestions };
