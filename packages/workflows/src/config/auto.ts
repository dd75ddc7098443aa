import { section } from "./fields.js";

export const autoSection = section({});
