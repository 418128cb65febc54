/** What a control or a shortcut asks for. Each is a method of Session. */
export type Command =
  "toggle" | "previous" | "next" | "first" | "last" | "restart" | "takeOver" | "toggleMenu";

function button(command: Command, label: string, path: string, key?: string): string {
  const title = key ? `${label} (${key.replace("Arrow", "")})" aria-keyshortcuts="${key}` : label;
  const icon = `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${path}"/></svg>`;
  return `<button data-do="${command}" aria-label="${label}" title="${title}">${icon}</button>`;
}

export const PLAY_ICON = "M5 3v10l8-5z";

/** Keeps a phone from changing what is typed. */
export const VERBATIM =
  'autocapitalize="off" autocorrect="off" autocomplete="off" spellcheck="false"';

export const MARKUP =
  '<div class="frame" part="frame" role="group" aria-label="Sample run">' +
  '<div class="bar" part="controls">' +
  button("toggle", "Play", PLAY_ICON, "Space") +
  button("previous", "Previous prompt", "M4 4v8M12 4v8L6.5 8z", "ArrowLeft") +
  button("next", "Next prompt", "M12 4v8M4 4v8l5.5-4z", "ArrowRight") +
  '<button class="speed" title="Speed (Up, Down)"></button>' +
  button("toggleMenu", "More: share, download, open", "M3 8h.5M7.75 8h.5M12.5 8h.5") +
  button("restart", "Restart", "M3 8.5a5 5 0 1 0 1.5-4L3 6m0-3.5V6h3.5") +
  '<div class="track"><input type="range" aria-label="Position" step="any" value="0" list="marks">' +
  '<datalist id="marks"></datalist>' +
  '<button class="main" data-do="takeOver">Try it from here</button></div></div>' +
  '<div class="menu" part="menu" hidden></div>' +
  '<div class="screen" part="screen"><div class="mount"></div></div>' +
  '<pre class="poster" part="static" tabindex="0" role="group" aria-label="Transcript"></pre>' +
  "<slot></slot>" +
  `<textarea class="catcher" tabindex="-1" aria-label="Type to the program" ${VERBATIM}></textarea>` +
  '<div class="foot" part="status"><p role="status"><span class="notice"></span></p></div></div>';
