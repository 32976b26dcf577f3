import "@shoelace-style/shoelace/dist/shoelace.js";
import "@shoelace-style/shoelace/dist/themes/light.css";
import { add, expose } from "../state";

const page = add(`
  <sl-input id="name" label="Name" value="Someone" clearable></sl-input>
  <sl-textarea id="notes" label="Notes" value="Fragile."></sl-textarea>
  <sl-select id="size" label="Size">
    <sl-option value="s">Small</sl-option><sl-option value="m">Medium</sl-option><sl-option value="l">Large</sl-option>
  </sl-select>
  <sl-select id="extras" label="Extras" value="card" multiple clearable>
    <sl-option value="card">Card</sl-option><sl-option value="bow">Bow</sl-option><sl-option value="box">Box</sl-option>
  </sl-select>
  <sl-checkbox id="gift">Gift</sl-checkbox> <sl-switch id="express">Express</sl-switch>
  <sl-radio-group id="day" label="Day" value="mon">
    <sl-radio value="mon">Monday</sl-radio><sl-radio value="tue">Tuesday</sl-radio>
  </sl-radio-group>
  <sl-range id="volume" label="Volume" min="0" max="100"></sl-range>
  <sl-dropdown>
    <sl-button slot="trigger" caret>Edit</sl-button>
    <sl-menu><sl-menu-item value="cut">Cut</sl-menu-item><sl-menu-item value="copy">Copy</sl-menu-item></sl-menu>
  </sl-dropdown>
  <sl-button id="open">Add a label</sl-button>
  <sl-dialog label="New label">
    <sl-input id="label" placeholder="Label text"></sl-input>
    <sl-button id="close" slot="footer" variant="primary">Done</sl-button>
  </sl-dialog>`);
page.style.width = "400px";

const dialog = page.querySelector("sl-dialog");
page.querySelector("#open")?.addEventListener("click", () => void dialog?.show());
page.querySelector("#close")?.addEventListener("click", () => void dialog?.hide());
page.querySelector("sl-menu")?.addEventListener("sl-select", ({ detail }) => {
  expose("command", () => detail.item.value);
});
for (const field of page.querySelectorAll("[id]:not(sl-button)")) {
  expose(field.id, () => Reflect.get(field, "checked" in field ? "checked" : "value"));
}
