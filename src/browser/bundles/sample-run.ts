// The one script that a host page includes.

import { register } from "../loader/element.js";
import { loadPart } from "../parts.js";

register(loadPart);
