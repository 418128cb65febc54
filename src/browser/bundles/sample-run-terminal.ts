import { provide } from "../element/parts.js";
import { Session } from "../terminal/session.js";

provide({ Session });
