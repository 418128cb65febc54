import { drawFully, fetchSample, openSample, parseInline } from "../element/sources/sample.js";
import { provide } from "../parts.js";

provide({ drawFully, fetchSample, openSample, parseInline });
