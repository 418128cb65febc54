import { programs } from "../../game/programs.js";
import { provide } from "../parts.js";

const howToPlay = "A move is one letter: r, p or s, and with lizard and Spock also l or k.";

provide({ programs, howToPlay });
