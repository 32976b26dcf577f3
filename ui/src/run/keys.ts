import { onMac } from "../platform";

// The keys that steer a run. Each takes two modifiers, so that no slip in typing can hit one.
export const KEYS = { approve: "Mod+Shift+Y", reject: "Mod+Shift+N", pause: "Mod+Shift+P", step: "Mod+Shift+S" };

export function written(keys: string): string {
  return onMac() ? keys.replace("Mod+Shift+", "⇧⌘") : keys.replace("Mod", "Ctrl");
}

/** For `aria-keyshortcuts`. */
export function spoken(keys: string): string {
  return keys.replace("Mod", onMac() ? "Meta" : "Control");
}
