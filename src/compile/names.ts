/** Whether this is the name of a C or C++ file to compile. */
export const isSource = (path: string): boolean => /\.(?:c|cc|cpp|cxx|c\+\+)$/i.test(path);

export const isHeader = (path: string): boolean => /\.(?:h|hh|hpp|hxx|tpp)$/i.test(path);

/** A Python source, not a packed .pyz. */
export const isPython = (path: string): boolean => /\.py$/i.test(path);

/** A Python source or a packed .pyz. */
export const needsPython = (path: string): boolean => /\.pyz?$/i.test(path);
