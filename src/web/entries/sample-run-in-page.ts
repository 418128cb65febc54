import { loadIntoPage } from "../in-page.js";
import { provide } from "../parts.js";

provide({ loadIntoPage });
