// The one script that a host page includes.

import { register } from "../element/loader/element.js";
import { loadPart } from "../parts.js";

register(loadPart);
