import type { Language } from "../language.js";

export const javascript: Language = {
  id: "javascript",
  name: "JavaScript",
  programs: {
    endings: [".js", ".mjs"],
    async load(name, { loadHere, inWorker, urlOf }) {
      const module = { url: await urlOf(name), name };
      return (await loadHere?.(module)) ?? inWorker({ kind: "module", ...module });
    },
  },
  sources: { endings: [".js", ".mjs", ".cjs", ".ts"], output: ".mjs", showsCode: true },
  hasTools: true,
};
