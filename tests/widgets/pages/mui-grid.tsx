import { DataGrid, type GridColDef } from "@mui/x-data-grid";
import { expose, render } from "../state";
import { edited, stock, type Stock } from "../stock";

const columns: GridColDef<Stock>[] = [
  { field: "item", headerName: "Item", width: 180, editable: true },
  {
    field: "shelf",
    headerName: "Shelf",
    width: 180,
    editable: true,
    type: "singleSelect",
    valueOptions: ["North", "South"],
  },
  { field: "count", headerName: "Count", width: 120, editable: true, type: "number" },
];
const saved = stock();
expose("edited", () => edited(saved));

render(
  <div style={{ height: 400, width: 600 }}>
    <DataGrid rows={stock()} columns={columns} processRowUpdate={(row) => (saved[row.id] = row)} />
  </div>,
);
