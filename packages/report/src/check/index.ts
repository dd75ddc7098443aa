export { githubAnnotations } from "./github.js";
export { areaTitles, rankingRows, reviewFiles, testsInWords } from "./review-files.js";
export { sarif } from "./sarif.js";
