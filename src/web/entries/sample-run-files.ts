import { fetchSample, finishSnippet, openSample, parseInline } from "../element/sources/sample.js";
import { provide } from "../parts.js";

provide({ fetchSample, finishSnippet, openSample, parseInline });
