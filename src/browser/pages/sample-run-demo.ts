import { CLASSIC, LIZARD_SPOCK, SHAPES } from "../../game/rules.js";
import { messageOf } from "../../text/errors.js";
import { escapeHtml, formatHtml } from "../../transcript/html.js";
import { copyText } from "../clipboard.js";
import { create, find, prefersLessMotion } from "../dom.js";
import type { SampleRunElement } from "../loader/element.js";
import { isTouchScreen } from "../view/touch.js";
import { followUrl, setSources } from "./follow-url.js";

const element = find<SampleRunElement>(document, "sample-run");
const choices = document.querySelectorAll<HTMLElement>("nav button");
const embed = find<HTMLDetailsElement>(document, "#embed");

for (const choice of choices) {
  choice.onclick = () => {
    setSources(element, choice.dataset);
    history.replaceState(null, "", location.pathname);
    showChoice();
    element.restart();
    if (choice.dataset.src && !prefersLessMotion()) element.play();
    // On a phone, the focus would put a keyboard over the replay.
    if (!choice.dataset.src || !isTouchScreen()) element.focus();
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
element.addEventListener("statechange", showEmbed);
followUrl(element, () => true, showChoice);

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
  for (const note of document.querySelectorAll<HTMLElement>("[data-for]")) {
    note.hidden = note.dataset.for !== program;
  }
}

async function showEmbed(): Promise<void> {
  if (!embed.open) return;
  const { transcript, state } = element;
  const program = element.getAttribute("program") ?? "";
  const src = element.getAttribute("src");
  const script = `<script src="${escapeHtml(new URL("sample-run.js", location.href).href)}" defer></script>\n`;
  find(embed, "#snippet").textContent =
    script +
    (transcript.turns.length > 0 || src
      ? formatHtml(transcript, program)
      : `<sample-run program="${escapeHtml(program)}"></sample-run>\n`);

  const isSample = src && ["static", "paused", "playing"].includes(state);
  const page = new URL("embed.html", location.href);
  page.search = new URLSearchParams({
    ...(program && { program }),
    ...(isSample && { src }),
  }).toString();
  const line = (url: string): string =>
    `<iframe src="${url.replaceAll("&", "&amp;")}" title="Sample run" width="100%" height="620" style="border: 0" allow="clipboard-write"></iframe>`;
  find(embed, "#iframe").textContent =
    isSample || transcript.turns.length === 0
      ? line(page.href)
      : await element.shareUrl().then(line, messageOf);
}
