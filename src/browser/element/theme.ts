/**
 * Keeps the class `dark` on `target` in step with the host's `theme` or, without one, with the
 * colours around the host, however the page switches them. Gives the function that stops it.
 */
export function watchTheme(host: HTMLElement, target: HTMLElement): () => void {
  const ancestors: Element[] = [];
  for (let node = parentOf(host); node; node = parentOf(node)) ancestors.push(node);

  /** From 0 to 1, or undefined for a colour that is mostly transparent. */
  const lightness = (color: string): number | undefined => {
    let scale = 255;
    if (!color.startsWith("rgb")) {
      // The browser converts any other colour space for us.
      target.style.outlineColor = `color-mix(in srgb,${color},${color})`;
      color = getComputedStyle(target).outlineColor;
      scale = 1;
    }
    const [red = 0, green = 0, blue = 0, alpha = 1] = color.match(/[\d.]+/g)?.map(Number) ?? [];
    return alpha > 0.5 ? (0.3 * red + 0.6 * green + 0.1 * blue) / scale : undefined;
  };
  const isPageDark = (): boolean => {
    for (const ancestor of ancestors) {
      const background = lightness(getComputedStyle(ancestor).backgroundColor);
      if (background !== undefined) return background < 0.5;
    }
    return (lightness(getComputedStyle(ancestors[0] ?? host).color) ?? 0) > 0.5;
  };
  const update = (): void => {
    const theme = host.getAttribute("theme");
    target.classList.toggle("dark", theme === "dark" || (theme !== "light" && isPageDark()));
  };

  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  const observer = new MutationObserver(update);
  for (const ancestor of ancestors) observer.observe(ancestor, { attributes: true });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", update, options);
  // A style sheet that arrives late, and colours that fade.
  for (const type of ["load", "transitionend"]) document.addEventListener(type, update, options);
  update();
  return () => {
    listening.abort();
    observer.disconnect();
  };
}

function parentOf(node: Element): Element | undefined {
  return node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host;
}
