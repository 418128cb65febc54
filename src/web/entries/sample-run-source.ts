import { open, unzip } from "../compare/workshop.js";
import { provide } from "../parts.js";

provide({ open, unzip });
