import { provide } from "../parts.js";
import { drawFully, fetchSample, openSample } from "../sources/sample.js";

provide({ drawFully, fetchSample, openSample });
