// The part of an element's computed style that a snapshot asks for many times. Each read from the browser is dear.

export interface Style {
  display: string;
  position: string;
  opacity: string;
  visibility: string;
  cursor: string;
  overflowX: string;
  overflowY: string;
  /** For all the rest. */
  computed: CSSStyleDeclaration;
}

export function styleOf(computed: CSSStyleDeclaration, display: string): Style {
  const { position, opacity, visibility, cursor } = computed;
  const boxless = display === "inline" || display === "contents";
  const overflowX = boxless ? "visible" : computed.overflowX;
  const overflowY = boxless ? "visible" : computed.overflowY;
  return { display, position, opacity, visibility, cursor, overflowX, overflowY, computed };
}
