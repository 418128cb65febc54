import { UnicodeGraphemesAddon } from "@xterm/addon-unicode-graphemes";
import { provide } from "../parts.js";

provide({ UnicodeGraphemesAddon });
