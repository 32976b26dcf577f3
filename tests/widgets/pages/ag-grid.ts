import { AllCommunityModule, createGrid, ModuleRegistry } from "ag-grid-community";
import { add, expose } from "../state";
import { edited, stock, type Stock } from "../stock";

ModuleRegistry.registerModules([AllCommunityModule]);
const holder = add("");
holder.style.cssText = "height: 400px; width: 700px";
const rowData = stock();
createGrid<Stock>(holder, {
  rowData,
  defaultColDef: { editable: true },
  columnDefs: [
    { field: "item" },
    { field: "shelf", cellEditor: "agSelectCellEditor", cellEditorParams: { values: ["North", "South"] } },
    { field: "count" },
  ],
});
expose("edited", () => edited(rowData));
