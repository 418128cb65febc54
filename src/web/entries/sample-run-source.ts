import { open } from "../compare/workshop.js";
import { provide } from "../parts.js";

provide({ open });
