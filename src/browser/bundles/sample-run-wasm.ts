import { compileWasi } from "../../wasi/module.js";
import { provide } from "../element/parts.js";

provide({ compileWasi });
