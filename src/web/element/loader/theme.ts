/**
 * Reports whether the host is dark, by its `theme` or else by the colours around it: soon, and
 * again however the page switches them. Gives the function that stops it.
 */
export function watchTheme(host: HTMLElement, report: (isDark: boolean) => void): () => void {
  const ancestors: Element[] = [];
  for (let node = parentOf(host); node; node = parentOf(node)) ancestors.push(node);

  const isPageDark = (): boolean => {
    for (const ancestor of ancestors) {
      const background = lightness(getComputedStyle(ancestor).backgroundColor);
      if (background !== undefined) return background < 0.5;
    }
    return (lightness(getComputedStyle(ancestors[0] ?? host).color) ?? 0) > 0.5;
  };
  const update = (): void => {
    const theme = host.getAttribute("theme");
    report(theme === "dark" || (theme !== "light" && isPageDark()));
  };

  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  const observer = new MutationObserver(update);
  for (const each of [host, ...ancestors]) observer.observe(each, { attributes: true });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", update, options);
  // A style sheet that arrives late, and colours that fade.
  for (const type of ["load", "transitionend"]) document.addEventListener(type, update, options);
  queueMicrotask(update);
  return () => {
    listening.abort();
    observer.disconnect();
  };
}

/** From 0 to 1, for any computed colour. Undefined for one that is mostly transparent. */
function lightness(color: string): number | undefined {
  const [first = 0, green = 0, blue = 0, alpha = 1] =
    color.match(/[ (]-?[\d.]+/g)?.map((text) => Number(text.slice(1))) ?? [];
  if (alpha < 0.5) return undefined;
  if (/^(ok)?l/.test(color)) return color.startsWith("ok") ? first : first / 100;
  return (0.3 * first + 0.6 * green + 0.1 * blue) / (color.startsWith("rgb") ? 255 : 1);
}

function parentOf(node: Element): Element | undefined {
  return node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host;
}
