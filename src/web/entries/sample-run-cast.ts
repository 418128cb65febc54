import { sampleOfCast } from "../element/sources/cast.js";
import { provide } from "../parts.js";

provide({ sampleOfCast });
