// The invoice form's rich-text note: its toolbar, and its place in what the form sends.
const editor = document.querySelector("#editor");

editor?.closest("form")?.addEventListener("formdata", (event) => {
  event.formData.set("note", editor.textContent.trim() === "" ? "" : editor.innerHTML);
});

for (const button of document.querySelectorAll("[data-command]")) {
  // A press would otherwise take the selection out of the editor.
  button.addEventListener("mousedown", (event) => {
    event.preventDefault();
  });
  button.addEventListener("click", () => {
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- browsers offer nothing else that keeps undo working
    document.execCommand(button.getAttribute("data-command") ?? "");
  });
}
