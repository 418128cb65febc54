// Finds the file that a relative import means.

const ENDINGS = ["", ".js", ".ts", ".json", "/index.js", "/index.ts"];

export const isRelative = (specifier: string): boolean => /^\.\.?(?:\/|$)/.test(specifier);

/** The files that an import of `path` may mean, the likeliest first. TypeScript imports a.ts as a.js. */
export function candidatesFor(path: string): string[] {
  return [...ENDINGS.map((ending) => path + ending), path.replace(/\.js$/, ".ts")];
}
