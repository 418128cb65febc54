/** Whether this is the name of a C or C++ file to compile. */
export const isSource = (path: string): boolean => /\.(?:c|cc|cpp|cxx|c\+\+)$/i.test(path);

/** As for g++, all sources are C++ unless all end in ".c". */
export const isAllC = (sources: readonly string[]): boolean =>
  sources.every((path) => path.endsWith(".c"));

export const isHeader = (path: string): boolean => /\.(?:h|hh|hpp|hxx|tpp)$/i.test(path);

/** A Python source, not a packed .pyz. */
export const isPython = (path: string): boolean => /\.py$/i.test(path);

/** A Python source or a packed .pyz. */
export const needsPython = (path: string): boolean => /\.pyz?$/i.test(path);
