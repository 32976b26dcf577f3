import { useVirtualizer } from "@tanstack/react-virtual";
import { useRef } from "react";
import { render, useExposed } from "../state";

function Page() {
  const [opened, setOpened] = useExposed<number[]>("opened", []);
  const pane = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({ count: 400, getScrollElement: () => pane.current, estimateSize: () => 35 });
  return (
    <div ref={pane} style={{ height: 400, width: 400, overflow: "auto" }}>
      <div style={{ height: rows.getTotalSize(), position: "relative" }}>
        {rows.getVirtualItems().map(({ key, index, size, start }) => (
          <div
            key={key}
            style={{ position: "absolute", top: 0, width: "100%", height: size, transform: `translateY(${start}px)` }}
          >
            <span>Parcel {index}</span>{" "}
            <button
              onClick={() => {
                setOpened([...opened, index]);
              }}
            >
              {opened.includes(index) ? "Opened" : "Open"}
            </button>
          </div>
        ))}
      </div>
    </div>
  );
}

render(<Page />);
