import { Checkbox, Dialog, DropdownMenu, Select, Slider, unstable_OneTimePasswordField as Code } from "radix-ui";
import { render, useExposed } from "../state";
import "./radix.css";

function Choice({ name, options }: { name: string; options: string[] }) {
  const [value, setValue] = useExposed(name, "");
  return (
    <Select.Root value={value} onValueChange={setValue}>
      <Select.Trigger aria-label={name}>
        <Select.Value placeholder="Select one…" />
        <Select.Icon />
      </Select.Trigger>
      <Select.Portal>
        <Select.Content className="Content">
          <Select.ScrollUpButton>▲</Select.ScrollUpButton>
          <Select.Viewport>
            {options.map((option) => (
              <Select.Item className="Item" key={option} value={option}>
                <Select.ItemText>{option}</Select.ItemText>
                <Select.ItemIndicator>✓</Select.ItemIndicator>
              </Select.Item>
            ))}
          </Select.Viewport>
          <Select.ScrollDownButton>▼</Select.ScrollDownButton>
        </Select.Content>
      </Select.Portal>
    </Select.Root>
  );
}

function Menu() {
  const [, setCommand] = useExposed("command", "");
  const [bookmarks, setBookmarks] = useExposed("bookmarks", false);
  const item = (name: string) => (
    <DropdownMenu.Item
      className="Item"
      onSelect={() => {
        setCommand(name);
      }}
    >
      {name}
    </DropdownMenu.Item>
  );
  return (
    <DropdownMenu.Root>
      <DropdownMenu.Trigger>Options</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="Content" sideOffset={5}>
          {item("New tab")}
          <DropdownMenu.Sub>
            <DropdownMenu.SubTrigger className="Item">More tools</DropdownMenu.SubTrigger>
            <DropdownMenu.Portal>
              <DropdownMenu.SubContent className="Content">
                {item("Name window")}
                {item("Developer tools")}
              </DropdownMenu.SubContent>
            </DropdownMenu.Portal>
          </DropdownMenu.Sub>
          <DropdownMenu.CheckboxItem className="Item" checked={bookmarks} onCheckedChange={setBookmarks}>
            Show bookmarks
          </DropdownMenu.CheckboxItem>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

function Profile() {
  const [name, setName] = useExposed("name", "Pedro");
  return (
    <Dialog.Root>
      <Dialog.Trigger>Edit profile</Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="Overlay" />
        <Dialog.Content className="Dialog">
          <Dialog.Title>Edit profile</Dialog.Title>
          <Dialog.Description>Make changes to your profile here.</Dialog.Description>
          <label htmlFor="name">Name</label>
          <input
            id="name"
            value={name}
            onChange={(event) => {
              setName(event.target.value);
            }}
          />
          <Choice name="Team" options={["Design", "Sales", "Support"]} />
          <Dialog.Close>Save changes</Dialog.Close>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

function Page() {
  const [volume, setVolume] = useExposed("volume", [50]);
  const [terms, setTerms] = useExposed<Checkbox.CheckedState>("terms", false);
  const [code, setCode] = useExposed("code", "");
  return (
    <main>
      <Choice name="Fruit" options={["Apple", "Banana", "Blueberry", "Pineapple"]} />
      <Choice name="Year" options={Array.from({ length: 120 }, (_, index) => String(1920 + index))} />
      <Menu />
      <Profile />
      <Slider.Root className="Slider" value={volume} onValueChange={setVolume} max={100} step={1}>
        <Slider.Track className="Track" />
        <Slider.Thumb className="Thumb" aria-label="Volume" />
      </Slider.Root>
      <form>
        <Checkbox.Root className="Thumb" id="terms" checked={terms} onCheckedChange={setTerms}>
          <Checkbox.Indicator>✓</Checkbox.Indicator>
        </Checkbox.Root>
        <label htmlFor="terms">Accept terms and conditions</label>
      </form>
      <Code.Root className="Code" aria-label="Verification code" value={code} onValueChange={setCode}>
        {Array.from({ length: 6 }, (_, index) => (
          <Code.Input key={index} />
        ))}
        <Code.HiddenInput />
      </Code.Root>
    </main>
  );
}

render(<Page />);
