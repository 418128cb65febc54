import { isBuiltIn } from "../../languages/load.js";
import { assignmentOf } from "../course/linked.js";
import { create, find } from "../dom.js";
import { isRecorded } from "../element/recorded.js";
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
  showTitle(`A run of ${name}`);
  find(document, "#how").textContent = howToUse(program);
  if (game)
    game.then(
      ({ howToPlay }) => find(document, "#how").append(` ${howToPlay}`),
      () => {},
    );
  const assignment = program && (await assignmentOf(program));
  if (!assignment || program !== element.getAttribute("program")) return;
  showTitle(assignment.title);
  const { page } = element.dataset;
  if (page)
    find(document, "#how").append(" ", create("a", { href: page }, "Back to the assignment"));
}

function showTitle(title: string): void {
  document.title = title;
  find(document, "h1").textContent = title;
}

function howToUse(program: string | null): string {
  if (!program)
    return "This is a recording. Press Play, or step through it with the arrow buttons.";
  return isRecorded(program)
    ? "These are recorded answers. Pick one, or click a red line to change it."
    : "This is the real program. Type an answer and press Enter, or click a red line to change it.";
}

// Canvas LMS resizes the iframe on this message; any other parent can listen for it too.
new ResizeObserver(() => {
  const height = Math.ceil(document.documentElement.getBoundingClientRect().height);
  if (height > 0 && parent !== window)
    parent.postMessage({ subject: "lti.frameResize", height }, "*");
}).observe(document.documentElement);
