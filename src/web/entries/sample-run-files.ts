import { fetchSample, openSample } from "../element/sources/sample.js";
import { provide } from "../parts.js";

provide({ fetchSample, openSample });
