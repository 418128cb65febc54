import {
  applyRowsUnseen,
  errorIn,
  fetchSample,
  missingModule,
  openSample,
} from "../element/sources/sample.js";
import { provide } from "../parts.js";

provide({ applyRowsUnseen, errorIn, fetchSample, missingModule, openSample });
