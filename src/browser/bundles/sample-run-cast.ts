import { provide } from "../parts.js";
import { sampleOfCast } from "../sources/cast.js";

provide({ sampleOfCast });
