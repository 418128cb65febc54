import type { Gather } from "../language.js";

const gather: Gather = (sources, _flags, read) => ({
  files: new Map(sources.map((path) => [path, read(path)])),
  sources,
});

export default gather;
