import { provide } from "../parts.js";
import { View } from "../view/view.js";

provide({ View });
