import { messageOf } from "../../core/text/errors.js";
import { escapeHtml, formatHtml, startTag } from "../../core/transcript/html.js";
import { CLASSIC, LIZARD_SPOCK, SHAPES } from "../../game/rules.js";
import { copyText } from "../clipboard.js";
import { create, find, prefersLessMotion } from "../dom.js";
import type { SampleRunElement } from "../element/loader/element.js";
import { isTouchScreen } from "../element/view/touch.js";
import { followUrl } from "../follow-url.js";

const element = find<SampleRunElement>(document, "sample-run");
const choices = document.querySelectorAll<HTMLElement>("nav button");
const embed = find<HTMLDetailsElement>(document, "#embed");
const switchTo = followUrl(element, () => true, showChoice);

for (const choice of choices) {
  choice.onclick = () => {
    switchTo(choice.dataset);
    const isWatched = choice.dataset.src && !("live" in choice.dataset);
    element.restart();
    // The element shows its own failures.
    if (choice.dataset.src && !isWatched) element.takeOver().catch(() => {});
    if (isWatched && !prefersLessMotion()) element.play();
    // On a phone, the focus would put a keyboard over the replay.
    if (!isWatched || !isTouchScreen()) element.focus();
    element.scrollIntoView({ block: "nearest" });
  };
}
for (const button of embed.querySelectorAll("button")) {
  const { value: what } = button;
  button.onclick = async () => {
    const { textContent } = find(embed, `#${what.toLowerCase()}`);
    find(embed, "[role=status]").textContent = await copyText(what, textContent, embed);
  };
}
embed.ontoggle = showEmbed;
for (const listener of [showEmbed, showTip]) element.addEventListener("statechange", listener);

/** The game reads "rock" as four moves, as the assignment's does. */
function showTip(): void {
  const { turns } = element.transcript;
  const { output = "", input } = turns.at(-1) ?? {};
  const game = turns.findLast((turn) => turn.output.endsWith("Choice --> "))?.input?.trim();
  const { letters } = element.program === "rps-smore" && game === "2" ? LIZARD_SPOCK : CLASSIC;
  const word = output.endsWith("move: ") && input?.trim().toLowerCase();
  const letter = letters.find((each) => SHAPES[each]?.name.toLowerCase() === word);
  find(document, "#tip").textContent = letter
    ? `A move is one letter: type ${letter}, not ${word}. The game took each letter for a move.`
    : "";
}

function showChoice(): void {
  const program = element.getAttribute("program");
  const src = element.getAttribute("src");
  for (const choice of choices) {
    const { dataset } = choice;
    const isSource = dataset.src ? !!src?.endsWith(dataset.src) : !src;
    choice.ariaPressed = String(dataset.program === program && isSource);
  }

  const { letters } = program === "rps-smore" ? LIZARD_SPOCK : CLASSIC;
  const nameOf = (letter: string): string => SHAPES[letter]?.name ?? "";
  const rules = letters.map((letter) => {
    const beaten = SHAPES[letter]?.beats.filter((other) => letters.includes(other)) ?? [];
    const name = create("b", {}, nameOf(letter));
    const rule = create("span", {}, name, ` beats ${beaten.map(nameOf).join(" and ")}`);
    return create("li", {}, create("kbd", {}, letter), " ", rule);
  });
  find(document, "#moves").replaceChildren(...rules);
  find(document, "#letters").replaceChildren(
    ...letters.flatMap((each) => [create("kbd", {}, each), " "]),
  );
  for (const note of document.querySelectorAll<HTMLElement>("[data-for]")) {
    note.hidden = note.dataset.for !== program;
  }
}

async function showEmbed(): Promise<void> {
  if (!embed.open) return;
  const { transcript, state, program, src } = element;
  const script = `<script src="${escapeHtml(new URL("sample-run.js", location.href).href)}" defer></script>\n`;
  find(embed, "#snippet").textContent =
    script +
    (transcript.turns.length > 0 || src
      ? formatHtml(transcript, program)
      : `${startTag(program)}</sample-run>\n`);

  const isSample = src && ["static", "paused", "playing"].includes(state);
  const isScript = startTag(program).endsWith("isolate>");
  const page = new URL("embed.html", location.href);
  page.search = new URLSearchParams({
    ...(program && { program }),
    ...(isSample && { src }),
    ...(isScript && { isolate: "1" }),
  }).toString();
  const line = (url: string): string =>
    `<iframe src="${url.replaceAll("&", "&amp;")}" title="Sample run" width="100%" height="620" style="border: 0" allow="clipboard-write"></iframe>`;
  find(embed, "#iframe").textContent =
    isSample || (transcript.turns.length === 0 && !transcript.argv)
      ? line(page.href)
      : await element.shareUrl().then(line, messageOf);
}
