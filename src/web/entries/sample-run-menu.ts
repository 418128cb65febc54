import { createMenu, linkTo } from "../element/menu/menu.js";
import { provide } from "../parts.js";

provide({ createMenu, linkTo });
