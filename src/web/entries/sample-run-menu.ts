import { linkTo, menuItems } from "../element/menu.js";
import { provide } from "../parts.js";

provide({ linkTo, menuItems });
