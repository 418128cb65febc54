import { compileWasi } from "../../wasi/module.js";
import { provide } from "../parts.js";

provide({ compileWasi });
