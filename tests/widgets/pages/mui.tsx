import { Autocomplete, Button, Checkbox, Dialog, DialogActions, DialogContent, DialogTitle } from "@mui/material";
import { FormControl, FormControlLabel, InputLabel, ListItemText, Menu, MenuItem, Select } from "@mui/material";
import { Slider, Stack, Switch, TextField } from "@mui/material";
import { useState } from "react";
import { render, useExposed } from "../state";

const FILMS = ["Alien", "Aliens", "Amélie", "Casablanca", "The Godfather", "The Godfather: Part II", "Vertigo"];

function Choice({ name, options }: { name: string; options: string[] }) {
  const [value, setValue] = useExposed(name, "");
  return (
    <FormControl fullWidth>
      <InputLabel id={`${name}-label`}>{name}</InputLabel>
      <Select
        labelId={`${name}-label`}
        id={name}
        label={name}
        value={value}
        onChange={(event) => {
          setValue(event.target.value);
        }}
      >
        {options.map((option) => (
          <MenuItem key={option} value={option}>
            {option}
          </MenuItem>
        ))}
      </Select>
    </FormControl>
  );
}

function Toppings() {
  const [chosen, setChosen] = useExposed("toppings", ["Olives"]);
  return (
    <FormControl>
      <InputLabel id="toppings-label">Toppings</InputLabel>
      <Select
        multiple
        labelId="toppings-label"
        label="Toppings"
        value={chosen}
        renderValue={(all) => all.join(", ")}
        onChange={({ target: { value } }) => {
          setChosen(typeof value === "string" ? value.split(",") : value);
        }}
      >
        {["Basil", "Capers", "Olives", "Rocket"].map((name) => (
          <MenuItem key={name} value={name}>
            <Checkbox checked={chosen.includes(name)} />
            <ListItemText primary={name} />
          </MenuItem>
        ))}
      </Select>
    </FormControl>
  );
}

function Dashboard() {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const [, setCommand] = useExposed("command", "");
  return (
    <div>
      <Button
        aria-haspopup="true"
        aria-expanded={anchor ? "true" : undefined}
        onClick={(event) => {
          setAnchor(event.currentTarget);
        }}
      >
        Dashboard
      </Button>
      <Menu
        anchorEl={anchor}
        open={anchor !== null}
        onClose={() => {
          setAnchor(null);
        }}
      >
        {["Profile", "Reports"].map((name) => (
          <MenuItem
            key={name}
            onClick={() => {
              setCommand(name);
              setAnchor(null);
            }}
          >
            {name}
          </MenuItem>
        ))}
      </Menu>
    </div>
  );
}

function Newsletter() {
  const [open, setOpen] = useState(false);
  const [email, setEmail] = useExposed("email", "");
  return (
    <div>
      <Button
        onClick={() => {
          setOpen(true);
        }}
      >
        Newsletter
      </Button>
      <Dialog
        open={open}
        onClose={() => {
          setOpen(false);
        }}
      >
        <DialogTitle>Newsletter</DialogTitle>
        <DialogContent>
          <TextField
            required
            margin="dense"
            label="Email address"
            type="email"
            value={email}
            onChange={(event) => {
              setEmail(event.target.value);
            }}
          />
          <Choice name="Frequency" options={["Daily", "Weekly"]} />
        </DialogContent>
        <DialogActions>
          <Button
            onClick={() => {
              setOpen(false);
            }}
          >
            Done
          </Button>
        </DialogActions>
      </Dialog>
    </div>
  );
}

function Page() {
  const [film, setFilm] = useExposed<string | null>("film", "Vertigo");
  const [favourites, setFavourites] = useExposed<string[]>("favourites", []);
  const [volume, setVolume] = useExposed("volume", 30);
  const [price, setPrice] = useExposed("price", [20, 80]);
  const [dark, setDark] = useExposed("dark", false);
  return (
    <Stack spacing={2} sx={{ width: 400, p: 2 }}>
      <Choice name="Age" options={["Ten", "Twenty", "Thirty"]} />
      <Toppings />
      <Autocomplete
        options={FILMS}
        value={film}
        onChange={(_, value) => {
          setFilm(value);
        }}
        renderInput={(params) => <TextField {...params} label="Film" />}
      />
      <Autocomplete
        multiple
        options={FILMS}
        value={favourites}
        onChange={(_, value) => {
          setFavourites(value);
        }}
        renderInput={(params) => <TextField {...params} label="Favourites" />}
      />
      <Dashboard />
      <Newsletter />
      <Slider
        aria-label="Volume"
        value={volume}
        onChange={(_, value) => {
          setVolume(value);
        }}
      />
      <Slider
        getAriaLabel={(index) => (index === 0 ? "Lowest price" : "Highest price")}
        step={5}
        valueLabelDisplay="auto"
        value={price}
        onChange={(_, value) => {
          setPrice(value);
        }}
      />
      <FormControlLabel
        label="Dark mode"
        control={
          <Switch
            checked={dark}
            onChange={(_, on) => {
              setDark(on);
            }}
          />
        }
      />
    </Stack>
  );
}

render(<Page />);
