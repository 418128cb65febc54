import { compileWasi } from "../../languages/wasi/module.js";
import { provide } from "../parts.js";

provide({ compileWasi });
