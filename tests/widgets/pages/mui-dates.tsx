import { Stack } from "@mui/material";
import { DatePicker, LocalizationProvider, TimePicker } from "@mui/x-date-pickers";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import dayjs, { type Dayjs } from "dayjs";
import { useState } from "react";
import { expose, render } from "../state";

function useMoment(name: string, format: string, first: Dayjs | null) {
  const [value, onChange] = useState(first);
  expose(name, () => value?.format(format) ?? null);
  return { value, onChange };
}

function Page() {
  return (
    <LocalizationProvider dateAdapter={AdapterDayjs}>
      <Stack spacing={2} sx={{ width: 300, p: 2 }}>
        <DatePicker label="Arrival" {...useMoment("arrival", "YYYY-MM-DD", null)} />
        <DatePicker label="Departure" {...useMoment("departure", "YYYY-MM-DD", dayjs("2031-03-20"))} />
        <TimePicker label="Check-in" {...useMoment("time", "HH:mm", null)} />
      </Stack>
    </LocalizationProvider>
  );
}

render(<Page />);
