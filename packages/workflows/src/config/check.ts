import { section } from "./fields.js";

export const checkSection = section({});
