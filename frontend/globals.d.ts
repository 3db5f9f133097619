interface Window {
  /** Set by `static/scripts/theme.js`. Any other value than a theme's name follows the system. */
  applyTheme(chosen: string | null): void;
}
