import { programs } from "../../game/programs.js";
import { provide } from "../parts.js";

provide({ programs });
