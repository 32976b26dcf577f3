import Quill from "quill";
import "quill/dist/quill.snow.css";
import { add, expose } from "../state";

const quill = new Quill(add("<p>Hello <strong>World</strong></p><p>Second line</p>"), {
  theme: "snow",
  placeholder: "Compose an epic…",
});
expose("text", () => quill.getText().replace(/\n$/, ""));
expose("bold", () => quill.getContents().ops.flatMap((op) => (op.attributes?.bold ? [op.insert] : [])));
expose("headings", () => quill.getContents().ops.flatMap((op) => op.attributes?.header ?? []));
