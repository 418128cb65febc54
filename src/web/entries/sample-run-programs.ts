import { provide } from "../parts.js";
import { loadFile, pagePlatform } from "../platform.js";

provide({ loadFile, pagePlatform });
