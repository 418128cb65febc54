import { create } from "../dom.js";
import { loadPart } from "../parts.js";
import { followUrl } from "./follow-url.js";

const element = create("sample-run");
// On its own, as when a link is opened, the page is there to be typed into.
element.toggleAttribute("autofocus", parent === window);
const hasGame = (): Promise<boolean> => loadPart("game").then(Boolean, () => false);
followUrl(element, hasGame, () => element.isConnected || document.body.append(element));

// Canvas LMS resizes the iframe on this message; any other parent can listen for it too.
new ResizeObserver(() => {
  const height = Math.ceil(document.documentElement.getBoundingClientRect().height);
  if (height > 0 && parent !== window)
    parent.postMessage({ subject: "lti.frameResize", height }, "*");
}).observe(document.documentElement);
