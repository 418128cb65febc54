import { openEditor } from "../editor/editor.js";
import { provide } from "../parts.js";

provide({ openEditor });
