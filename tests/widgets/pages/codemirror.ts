import { basicSetup, EditorView } from "codemirror";
import { add, expose } from "../state";

const long = Array.from({ length: 2000 }, (_, index) => `line ${index + 1}`).join("\n");
const view = new EditorView({
  doc: location.search === "?long" ? long : "Hello World\nSecond line",
  extensions: [basicSetup, EditorView.theme({ "&": { height: "300px" }, ".cm-scroller": { overflow: "auto" } })],
  parent: add(""),
});
expose("text", () => view.state.doc.toString());
