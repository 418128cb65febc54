import { programs } from "../../game/programs.js";
import { provide } from "../parts.js";

const howToPlay =
  "The game is Rock-Paper-Scissors. A move is one letter: r, p or s (or l or k, with lizard and Spock).";

provide({ programs, howToPlay });
