// For a program that is a tree of recorded runs: a button for each answer that its prompt has.

import type { Input } from "../../core/stdio/stdio.js";
import { quote, visible } from "../../core/text/visible.js";
import type { PlayerState } from "../../player/state.js";
import { create, styleSheet } from "../dom.js";
import css from "./answers.css";
import type { Frame } from "./loader/frame.js";

const SHEET = styleSheet(css);
const LABEL = "Answers recorded from the real program:";
const THE_END = "The recording ends here. Click an earlier answer to try another.";

/** Adds the row to the frame, and gives the function that renders a state in it. */
export function addAnswers(frame: Frame): (state: PlayerState) => void {
  const row = create("div", { className: "answers", role: "group", ariaLabel: "Recorded answers" });
  const refusal = create("span", { className: "error" });
  let shown: readonly Input[] | undefined;
  frame.shadow.adoptedStyleSheets = [...frame.shadow.adoptedStyleSheets, SHEET];
  frame.root.classList.add("is-recorded");
  frame.find(".foot p").after(row);
  frame.find(".foot p").append(refusal);

  const buttonFor = (answer: Input, isHidden: boolean): HTMLElement => {
    const onclick = (): void => {
      frame.send({ type: "answer", input: answer });
    };
    const label = answer === null ? "End of input" : answer === "" ? "Enter ↵" : visible(answer);
    const button = create("button", { onclick, tabIndex: 0 }, isHidden && answer ? "••••" : label);
    if (answer !== null) button.dataset.answer = answer;
    return button;
  };

  return ({ phase, answers, refused, isHidden = false }) => {
    refusal.textContent =
      refused === undefined ? "" : refusalOf(refused, isHidden, !answers?.length);
    // The row stays while the next prompt is on its way, so that the page does not flicker.
    if (phase === "running") return;
    const offered = phase === "waiting" ? answers : undefined;
    row.hidden = !offered;
    if (offered === shown) return;
    shown = offered;
    const hadFocus = row.contains(frame.focused);
    const buttons = offered?.map((answer) => buttonFor(answer, isHidden)) ?? [];
    const text = create(
      "span",
      { role: buttons[0] ? null : "alert" },
      buttons[0] ? LABEL : THE_END,
    );
    row.replaceChildren(text, ...buttons);
    // A tap on a button is no wish for a phone's keyboard, which the Input field would bring up.
    if (hadFocus) (buttons[0] ?? frame.find("[data-do=previous]")).focus({ preventScroll: true });
  };
}

function refusalOf(input: Input, isHidden: boolean, isEnd: boolean): string {
  const what =
    input === null ? "The end of input" : isHidden || !input ? "That line" : quote(input);
  return `${what} was not recorded here.${isEnd ? "" : " Change it, or pick an answer."}`;
}
