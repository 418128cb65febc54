import { loadFile } from "../../languages/table.js";
import { provide } from "../parts.js";

provide({ loadFile });
