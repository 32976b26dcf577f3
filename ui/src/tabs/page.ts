import { host } from "../format";
import type { TabPage } from "../protocol";

export function isBlank(url: string | undefined): boolean {
  return url === "" || url === "about:blank";
}

export function pageName({ title, url }: TabPage): string {
  if (!isBlank(title)) return title;
  return isBlank(url) ? "New tab" : host(url) || url;
}
