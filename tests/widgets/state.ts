// Tests judge by what each widget itself says it holds. "Show state" sends that to the test's site.

import { useState, type ReactNode } from "react";
import { createRoot } from "react-dom/client";

const readers = new Map<string, () => unknown>();

export function expose(name: string, read: () => unknown): void {
  readers.set(name, read);
}

export function useExposed<T>(name: string, first: T): [T, (value: T) => void] {
  const [value, setValue] = useState(first);
  expose(name, () => value);
  return [value, setValue];
}

export function add(html: string): HTMLElement {
  const holder = document.body.appendChild(document.createElement("div"));
  holder.innerHTML = html;
  return holder;
}

export function render(app: ReactNode): void {
  createRoot(add("")).render(app);
}

const button = document.body.appendChild(document.createElement("button"));
button.textContent = "Show state";
button.onclick = () => {
  navigator.sendBeacon(
    "/_report",
    JSON.stringify(Object.fromEntries([...readers].map(([name, read]) => [name, read()]))),
  );
};
