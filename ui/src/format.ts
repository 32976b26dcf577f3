export function duration(ms: number): string {
  if (ms < 1000) return `${ms} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** An unknown price is never shown as zero, and nor is a tiny one. */
export function cost(usd: number | null): string {
  if (usd === null) return "cost unknown";
  if (usd === 0) return "free";
  if (usd < 0.0001) return "<$0.0001";
  return `$${usd.toFixed(usd < 0.1 ? 4 : 2)}`;
}

/** Dollars that someone chose, with no digit lost and none added. */
export function amount(usd: number): string {
  return `$${usd.toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: 8 })}`;
}

export function count(number: number, thing: string): string {
  return `${number.toLocaleString("en")} ${thing}${number === 1 ? "" : "s"}`;
}

export function modelCalls(number: number): string {
  return number === 0 ? "no model calls" : count(number, "model call");
}

/** For an estimate, which should not seem exact. */
export function roughly(ms: number): string {
  const minutes = Math.round(ms / 60_000);
  if (ms < 55_000) return `about ${Math.max(5, Math.round(ms / 5000) * 5)} s`;
  return minutes < 60 ? `about ${minutes} min` : `about ${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

/** With its port. Empty for what is no web address. */
export function host(url: string | null | undefined): string {
  return url && URL.canParse(url) ? new URL(url).host : "";
}

export function fileName(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? path;
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function moment(ms: number): string {
  const [then, now] = [new Date(ms), new Date()];
  const time = then.toLocaleTimeString("en", { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
  if (then.toDateString() === now.toDateString()) return `Today, ${time}`;
  const year = then.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return `${then.toLocaleDateString("en", { day: "numeric", month: "short", year })}, ${time}`;
}
