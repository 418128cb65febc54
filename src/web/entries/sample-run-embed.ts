import { isBuiltIn } from "../../languages/load.js";
import { create, find } from "../dom.js";
import { followUrl } from "../follow-url.js";
import { loadPart } from "../parts.js";

const element = create("sample-run");
// On its own, as when a link is opened, the page is there to be typed into.
element.toggleAttribute("autofocus", parent === window);
const hasGame = (): Promise<boolean> => loadPart("game").then(Boolean, () => false);
followUrl(element, hasGame, () => {
  if (!element.isConnected) document.body.append(element);
  if (parent === window) explain();
});

/** Whoever opens a link may never have seen such a page. */
async function explain(): Promise<void> {
  const program = element.getAttribute("program");
  const name = (program ?? element.getAttribute("src") ?? "").replace(/\?.*/, "").split("/").at(-1);
  const game = program && isBuiltIn(program) && loadPart<{ howToPlay: string }>("game");
  find(document, "header").hidden = false;
  find(document, "h1").textContent = `A run of ${name}`;
  find(document, "#how").textContent = program
    ? "This is the real program. Type an answer and press Enter, or click a red line to change it."
    : "This is a recording. Press Play, or step through it with the arrow buttons.";
  if (game)
    game.then(
      ({ howToPlay }) => find(document, "#how").append(` ${howToPlay}`),
      () => {},
    );
}

// Canvas LMS resizes the iframe on this message; any other parent can listen for it too.
new ResizeObserver(() => {
  const height = Math.ceil(document.documentElement.getBoundingClientRect().height);
  if (height > 0 && parent !== window)
    parent.postMessage({ subject: "lti.frameResize", height }, "*");
}).observe(document.documentElement);
