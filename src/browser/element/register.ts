import { SampleRunElement } from "./element.js";
import { type Parts, parts } from "./parts.js";

/** Defines <sample-run>, unless another copy of the script already has. */
export function register(ways: Parts): void {
  if (customElements.get("sample-run")) return;
  Object.assign(parts, ways);
  customElements.define("sample-run", SampleRunElement);
}
