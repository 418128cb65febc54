// The keys before there is a View. Text gathers in the catcher, where the View finds it, and
// shows meanwhile at the prompt that it is for.

import type { Action, Frame } from "./frame.js";

/** The keys that scroll the page while the static text has the focus. */
export const SCROLLING = /^( $|Arrow|Home|End)/;

/** The actions that leave the visitor at the same prompt. */
const STAYING = /^(retry|press|takeOver|speed|menu)$/;

/** If the action leads to another prompt, first sends the text so far to the one that is left. */
export function leavePrompt(frame: Frame, action: Action): void {
  const { catcher, draft } = frame;
  if (STAYING.test(action.type)) return;
  if (catcher.value) frame.send({ type: "press", key: { text: catcher.value } });
  catcher.value = draft.textContent = "";
  placeDraft(frame, "stop" in action ? action.stop : undefined);
}

/** Only the View knows where a control leads. Without a `stop`, a sample's draft goes below it. */
function placeDraft(frame: Frame, stop: number | undefined): void {
  frame.find(`.blank .mount,[data-stop="${stop}"],.foot p`).before(frame.draft);
}

export function catchKeys(frame: Frame): void {
  const { host, root, text, catcher, draft } = frame;
  // A slide deck's shortcuts must not eat what is typed here.
  for (const name of ["keydown", "keypress", "keyup"] as const) {
    root.addEventListener(name, (event) => {
      const { key, target, metaKey, ctrlKey, altKey } = event;
      const scrollsPage = text.contains(target as Node) && SCROLLING.test(key);
      const isHosts = metaKey || (ctrlKey && !altKey) || /^(Escape|Tab|Page|F\d)/.test(key);
      if (!isHosts && !scrollsPage) event.stopPropagation();
    });
  }

  // A typed line is a button that the browser does not know to press.
  text.onkeydown = ({ key, target }) => {
    if (target === text || (key !== "Enter" && key !== " ")) return true;
    (target as HTMLElement).click();
    return false;
  };

  // Chrome starts no selection in what can take the focus.
  text.onmousedown = ({ target }) => {
    const typed = target as HTMLElement;
    if (typed === text || typed.tabIndex < 0) return;
    typed.removeAttribute("tabindex");
    setTimeout(() => typed.setAttribute("tabindex", "0"));
  };

  root.onkeydown = (event) => {
    const { key, target } = event;
    if (event.metaKey || event.ctrlKey || event.altKey) {
      if (key === "v" && host.program) frame.focus();
    } else if (SCROLLING.test(key)) {
      if (key === " " || text.contains(target as Node) || (target === catcher && host.program))
        return;
      event.preventDefault();
      frame.send({ type: "shortcut", key });
    } else if (host.program && (key.length === 1 || (key === "Enter" && target === text))) {
      frame.focus();
    }
  };
  text.onclick = ({ target }) => {
    const { stop } = (target as HTMLElement).dataset;
    // A click that wobbles may select one character. More is a drag.
    if (!stop || String(getSelection()).length > 1) return;
    frame.send({ type: "takeOverSample", stop: Number(stop) });
  };
  catcher.oninput = () => {
    draft.textContent = catcher.value.replaceAll("\n", "↵");
    if (!draft.isConnected) placeDraft(frame, 0);
    draft.scrollIntoView({ block: "nearest" });
    frame.send({ type: "retry" });
  };
  frame.find(".screen").onclick = () => frame.focus();
}
