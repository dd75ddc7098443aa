export { retroHtml } from "./html.js";
export { labelSource } from "./wording.js";
