// The one script that a host page includes.

import { register } from "../loader/element.js";
import { besideScript, loadPart, startWorker } from "../parts.js";

register({ home: besideScript(".").href, load: loadPart, worker: startWorker });
