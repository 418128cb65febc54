import { linkTo, menuItems } from "../menu/menu.js";
import { provide } from "../parts.js";

provide({ linkTo, menuItems });
