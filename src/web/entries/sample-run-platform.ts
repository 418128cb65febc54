import { provide } from "../parts.js";
import { pagePlatform } from "../platform.js";

provide({ pagePlatform });
