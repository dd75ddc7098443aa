import type { CatalogTask } from "@skills-coach/core";

export const ecommerce: CatalogTask[] = [
  {
    id: "ecommerce-1",
    title: "Furniture prices on Shopee and Lazada",
    formerTitle: "SEA furniture price table",
    difficulty: "easy",
    prompt:
      "I sell furniture in Southeast Asia and need to see what rivals charge on Shopee and Lazada. For each of sofas, dining tables and bed frames, pick three to five sellers, and tabulate their price in US dollars, their rating and their number of reviews.",
    criteria: [
      "The result is an orderly table.",
      "At least two kinds of furniture are covered.",
      "Each kind has three sellers or more.",
      "Every seller comes with a price, a rating and a number of reviews.",
    ],
  },
  {
    id: "ecommerce-2",
    title: "Missing Amazon keywords for a speaker",
    formerTitle: "Amazon SEO keyword gap",
    difficulty: "medium",
    prompt:
      "We list a portable Bluetooth speaker on Amazon. Pick out its three strongest rivals by ASIN, see which search terms bring them traffic, and tell me which of those terms we would be missing. Rank the terms by what to go after first, each with an estimate of its search volume and of how contested it is.",
    criteria: [
      "It names actual rival products or their ASINs.",
      "It lists particular search terms, with volumes.",
      "The terms are sorted by priority.",
      "It advises how to improve the listing's search ranking.",
    ],
  },
  {
    id: "ecommerce-3",
    title: "A product video on a TikTok trend",
    formerTitle: "TikTok trend → product hook script",
    difficulty: "medium",
    prompt:
      "Find something that has gone viral on TikTok within the past 30 days, and script a short product video that rides on it, for viewers aged 18 to 35. Grab them in seconds 0 to 3, press on their problem from 3 to 8, show the product from 8 to 15, then add social proof and a call to action.",
    criteria: [
      "It names one particular trend and its hashtag.",
      "The script is written out in full, with timings.",
      "It reads like something made for TikTok.",
      "Hook, problem, reveal, social proof and call to action are all there.",
    ],
  },
  {
    id: "ecommerce-4",
    title: "Auditing an Amazon listing and its ad spend",
    formerTitle: "Full Amazon listing audit with ACoS",
    difficulty: "hard",
    prompt:
      "Audit the Amazon listing of a kitchen knife set, ASIN B08XYZ1234, from top to bottom. Rate each of seven areas and say what to do about it: the title; the bullets; the images; the A+ content; the price against rivals; the pace and tone of reviews; and pay-per-click advertising, where I want the usual ACoS for kitchen goods and the levels that should set off an alert.",
    criteria: [
      "All seven areas are dealt with.",
      "Each area gets a rating of its own.",
      "The next steps are specific.",
      "It gives ACoS benchmarks, in the region of 20 to 35%.",
      "The audit is clearly organized.",
    ],
  },
];
