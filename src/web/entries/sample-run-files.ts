import { applyRowsUnseen, errorIn, fetchSample, openSample } from "../element/sources/sample.js";
import { provide } from "../parts.js";

provide({ applyRowsUnseen, errorIn, fetchSample, openSample });
