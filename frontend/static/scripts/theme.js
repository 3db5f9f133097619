// Runs before the first paint, so that no page flashes in the wrong theme.
{
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const contrast = matchMedia("(prefers-contrast: more)");
  const root = document.documentElement;

  /** @returns {string | null} */
  const stored = () => {
    try {
      return localStorage.getItem("gridfold.v1.theme");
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

  const follow = () => apply(stored());
  follow();
  dark.addEventListener("change", follow);
  contrast.addEventListener("change", follow);
  addEventListener("storage", follow);
  addEventListener("pageshow", follow);
  window.applyTheme = apply;
}
