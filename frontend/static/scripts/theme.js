// Runs before the first paint, so that no page flashes in the wrong theme, and no returning
// player sees the introduction.
{
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const contrast = matchMedia("(prefers-contrast: more)");
  const root = document.documentElement;

  /** @type {(name: string) => string | null} */
  const stored = (name) => {
    try {
      return localStorage.getItem(`gridfold.v1.${name}`);
    } catch {
      return null;
    }
  };

  /** @param {string | null} chosen */
  const apply = (chosen) => {
    const system = contrast.matches ? "contrast" : dark.matches ? "dark" : "light";
    root.dataset.theme = chosen && ["light", "dark", "contrast"].includes(chosen) ? chosen : system;
    const paper = getComputedStyle(root).getPropertyValue("--paper");
    document.querySelector("meta[name=theme-color]")?.setAttribute("content", paper);
  };

  root.classList.toggle("returning", stored("returning") === "on");
  const follow = () => apply(stored("theme"));
  follow();
  dark.addEventListener("change", follow);
  contrast.addEventListener("change", follow);
  addEventListener("storage", follow);
  addEventListener("pageshow", follow);
  window.applyTheme = apply;
}
