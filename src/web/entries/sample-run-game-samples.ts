import run1 from "../../../web/samples/sample-run-1.txt";
import run2 from "../../../web/samples/sample-run-2.txt";
import run3 from "../../../web/samples/sample-run-3.txt";
import smore from "../../../web/samples/smore.txt";
import { provide } from "../parts.js";

provide({
  "Sample Run 1": run1,
  "Sample Run 2": run2,
  "Sample Run 3": run3,
  "S'more run": smore,
});
