// What the tab strip shows of a page: its title and its icon.

/** `Label` in `src/tab/label.rs`. */
interface Label {
  title: string;
  /** Addresses to try, the best first. */
  icons: string[];
}

/** A title that ticks is told no more often than this. */
const REST_MS = 200;
const LONGEST_ADDRESS = 200_000;
let told: Label | undefined;

function label(): Label {
  const links = [...document.querySelectorAll<HTMLLinkElement>("link[rel~=icon i][href]")].reverse();
  const fitting = links.filter((link) => link.href.length < LONGEST_ADDRESS && matchMedia(link.media || "all").matches);
  // A page's policy may forbid drawing a vector icon, but never a picture.
  const isVector = ({ type, href }: HTMLLinkElement) => Number(/svg/i.test(type) || /\.svg\b/i.test(href));
  const icons = fitting.sort((one, other) => isVector(one) - isVector(other)).map(({ href }) => href);
  const usual = links.length === 0 && document.readyState !== "loading" && location.protocol.startsWith("http");
  return {
    title: document.title.slice(0, 300),
    icons: usual ? [`${location.origin}/favicon.ico`] : icons.slice(0, 3),
  };
}

/** Waits until it changes, unless `atOnce`. No event of the browser's tells of a new title or icon. */
export async function nextLabel(atOnce: boolean): Promise<Label> {
  const known = atOnce ? undefined : told;
  for (;;) {
    const now = label();
    if (now.title !== known?.title || now.icons.join() !== known.icons.join()) return (told = now);
    await headChanges();
    await new Promise((resolve) => setTimeout(resolve, REST_MS));
  }
}

function headChanges(): Promise<void> {
  return new Promise((resolve) => {
    const changed = () => {
      observer.disconnect();
      document.removeEventListener("readystatechange", changed);
      resolve();
    };
    const observer = new MutationObserver(changed);
    const head = document.querySelector("head");
    if (head) observer.observe(head, { subtree: true, childList: true, characterData: true, attributes: true });
    document.addEventListener("readystatechange", changed);
  });
}

/** A square PNG of an icon, both in base64. Drawn here, every format is read inside the browser's sandbox. */
export async function drawIcon(base64: string, side: number): Promise<string | null> {
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) return null;
  try {
    context.imageSmoothingQuality = "high";
    context.drawImage(await decode(base64), 0, 0, side, side);
    return canvas.toDataURL("image/png").split(",")[1] ?? null;
  } catch {
    // Many sites answer a missing icon with a page.
    return null;
  }
}

async function decode(base64: string): Promise<CanvasImageSource> {
  const bytes = atob(base64);
  const isVector = /^\W*</.test(bytes) && bytes.includes("<svg") && !/<html/i.test(bytes);
  if (!isVector) return createImageBitmap(new Blob([Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))]));
  const image = new Image();
  image.src = `data:image/svg+xml;base64,${base64}`;
  await image.decode();
  return image;
}
