import { fetchFile, readFile } from "../files.js";
import { provide } from "../parts.js";

provide({ fetchFile, readFile });
