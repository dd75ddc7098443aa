import type { CatalogTask } from "@skills-coach/core";

export const general: CatalogTask[] = [
  {
    id: "general-1",
    title: "Where quantum computing stands",
    formerTitle: "Research and summarize quantum computing",
    difficulty: "easy",
    prompt:
      "Catch me up on the past two years in quantum computing, from several sources. I want the breakthroughs, who is leading, what it can be used for, what still holds it back, and what to expect in the next three years.",
    criteria: [
      "Breakthroughs, leaders, uses, obstacles and outlook are all covered.",
      "It reports particular, recent advances.",
      "It names companies or institutions.",
      "It is clearly organized.",
      "The outlook is sober.",
    ],
  },
  {
    id: "general-2",
    title: "A business report on AI and employment",
    formerTitle: "Structured AI/jobs report",
    difficulty: "medium",
    prompt:
      "Prepare a report for business readers on what AI has done to employment over the past two years. Give it eight parts: a summary for executives, an introduction, the present situation in figures, the jobs under threat, the jobs being created, ways to soften the impact, how regions differ, and a conclusion that recommends what to do. Back it with three or more figures whose sources you name.",
    criteria: [
      "It has all eight parts.",
      "At least three figures come with their source.",
      "The writing suits a business reader.",
      "It weighs the losses and the gains fairly.",
      "A reader could act on its recommendations.",
    ],
  },
  {
    id: "general-3",
    title: "The evidence on intermittent fasting",
    formerTitle: "Multi-step research with citations",
    difficulty: "hard",
    prompt:
      "Does intermittent fasting improve metabolic health? Start from five peer-reviewed studies of the past four years, and note the method, the number of participants and the main result of each. Then show where they agree and where they conflict, say what the evidence supports doing, and finish with its weak points and the questions still open. Cite every study by its authors and date of publication.",
    criteria: [
      "Five studies or more are cited properly.",
      "Their details are set out in a consistent structure.",
      "It examines where the studies agree and disagree.",
      "It says how sure each conclusion is.",
      "It owns up to the limits of the evidence.",
    ],
  },
  {
    id: "general-4",
    title: "An opening in project management software",
    formerTitle: "Autonomous competitive analysis",
    difficulty: "hard",
    prompt:
      "A newcomer wants to sell project management software to remote-first startups. Without asking me anything, size up Asana, Monday.com, Notion, Linear and ClickUp: their plans and prices, whom they serve, what sets each apart, what they shipped in the past year, how they present themselves and what customers say. Compare them in a matrix, find the needs that none of them meets, and advise the newcomer where to stand.",
    criteria: [
      "All five products are examined.",
      "A matrix compares them.",
      "The prices and features are the real ones.",
      "It tells their customer groups apart.",
      "The unmet needs that it finds are real openings.",
      "The advice follows from the analysis.",
    ],
  },
];
