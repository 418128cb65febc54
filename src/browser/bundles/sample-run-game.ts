import { programs } from "../../game/programs.js";
import { provide } from "../parts.js";

const howToPlay = "In this game of Rock-Paper-Scissors, a move is one letter: r, p or s.";

provide({ programs, howToPlay });
