import type { CatalogTask } from "@skills-coach/core";

export const finance: CatalogTask[] = [
  {
    id: "finance-1",
    title: "One day of Magnificent 7 news",
    formerTitle: "Mag-7 1-day news summary",
    difficulty: "easy",
    prompt:
      "Brief me on the latest trading day for Apple, Microsoft, Alphabet, Amazon, Meta, NVIDIA and Tesla. Give each company a few short bullets of its own: how the share moved if the move was notable, any change in analysts' ratings, and any big announcement.",
    criteria: [
      "None of the seven companies is left out.",
      "It gives market figures, such as prices or percentage moves.",
      "Each company has its own group of bullets.",
      "It points out signals that an investor could act on.",
    ],
  },
  {
    id: "finance-2",
    title: "Watching the Federal Reserve's pages",
    formerTitle: "Fed monitoring alert setup",
    difficulty: "medium",
    prompt:
      "I want to know as soon as the Federal Reserve publishes something that matters on federalreserve.gov, FOMC statements and officials' speeches included. Design the watcher: which pages it follows, how it notices a change, which changes deserve an alert, and how the alert reaches me. Make the plan specific enough to build from.",
    criteria: [
      "The way of detecting changes would work in practice.",
      "It names the Federal Reserve pages that matter most.",
      "It says which kinds of change are worth an alert.",
      "It spells out how the alert is delivered.",
    ],
  },
  {
    id: "finance-3",
    title: "Search interest as a rotation signal",
    formerTitle: "Sector rotation from Google Trends",
    difficulty: "medium",
    prompt:
      'Over the past twelve months, how has Google Trends interest moved for "buy gold", "tech stocks", "dividend stocks", "real estate investment" and "crypto"? Work out which of these sectors are drawing attention and which are shedding it, then propose where investors may be rotating.',
    criteria: [
      "The reasoning rests on search-trend data, quoted or referred to.",
      "It compares the sectors and finds patterns among them.",
      "The rotation that it proposes follows from those patterns.",
      "It says when the movements took place.",
    ],
  },
  {
    id: "finance-4",
    title: "The S&P 500's latest earnings season",
    formerTitle: "Multi-source earnings synthesis",
    difficulty: "hard",
    prompt:
      "Pull several sources together into a full report on the most recent quarter for which the S&P 500 has finished reporting. I need reported against expected earnings per share for the 20 largest companies, the share of beats and misses in each sector, where companies' guidance is heading, and how analysts' consensus has shifted. Close with an outlook that draws on all of it.",
    criteria: [
      "It draws on more than one source.",
      "The figures are laid out in tables.",
      "Results are broken down by sector.",
      "It examines the companies' guidance.",
      "Its sources are cited.",
      "It ends in a view of where the market is going.",
    ],
  },
];
