import { show } from "../course/show.js";
import { provide } from "../parts.js";

provide({ show });
