import type { Theme } from "./protocol";

const systemDark = matchMedia("(prefers-color-scheme: dark)");

/** Sets `data-theme` on the root, which app.css goes by. */
export function applyTheme(theme: Theme) {
  const apply = () => {
    const dark = theme === "system" ? systemDark.matches : theme === "dark";
    document.documentElement.dataset.theme = dark ? "dark" : "light";
  };
  systemDark.onchange = apply;
  apply();
}
