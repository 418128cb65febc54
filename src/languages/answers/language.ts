import type { Language } from "../language.js";

/** Not a language that anyone writes: what a real program printed, for each answer that was tried. */
export const answers: Language = {
  id: "answers",
  name: "Recorded answers",
  programs: {
    endings: [".answers"],
    load: async (main, { inThread, read }) =>
      inThread({
        kind: "script",
        language: "answers",
        main,
        files: new Map([[main, await read(main)]]),
      }),
  },
};
