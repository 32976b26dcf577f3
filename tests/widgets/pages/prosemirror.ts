import { exampleSetup } from "prosemirror-example-setup";
import { DOMParser } from "prosemirror-model";
import { schema } from "prosemirror-schema-basic";
import { EditorState } from "prosemirror-state";
import { EditorView } from "prosemirror-view";
import "prosemirror-example-setup/style/style.css";
import "prosemirror-menu/style/menu.css";
import "prosemirror-view/style/prosemirror.css";
import { add, expose } from "../state";

const content = document.createElement("div");
const title = location.search === "?titled" ? "<h1>Untitled</h1>" : "";
content.innerHTML = `${title}<p>Hello <strong>World</strong></p><p>Second line</p>`;
const view = new EditorView(add(""), {
  state: EditorState.create({ doc: DOMParser.fromSchema(schema).parse(content), plugins: exampleSetup({ schema }) }),
});
expose("text", () => view.state.doc.textBetween(0, view.state.doc.content.size, "\n", "\n"));
expose("blocks", () => view.state.doc.children.map((block) => block.type.name));
