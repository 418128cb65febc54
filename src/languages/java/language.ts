import type { Language } from "../language.js";

export const java: Language = {
  id: "java",
  name: "Java",
  sources: { endings: [".java"] },
  hasTools: true,
};
