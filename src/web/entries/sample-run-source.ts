import { runSamples } from "../compare/runs.js";
import { provide } from "../parts.js";

provide({ runSamples });
