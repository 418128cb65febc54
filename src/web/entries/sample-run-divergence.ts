import { divergence } from "../../player/divergence.js";
import { provide } from "../parts.js";

provide({ divergence });
