import { edit } from "../editor/edit.js";
import { openEditor } from "../editor/editor.js";
import { provide } from "../parts.js";

provide({ edit, openEditor });
