import IMask from "imask";
import { OTPInput } from "input-otp";
import Select from "react-select";
import AsyncSelect from "react-select/async";
import { add, expose, render, useExposed } from "../state";

function masked(label: string): HTMLInputElement {
  return add("")
    .appendChild(Object.assign(document.createElement("label"), { textContent: label }))
    .appendChild(document.createElement("input"));
}

const phone = IMask(masked("Phone"), { mask: "+{1} (000) 000-0000", lazy: false });
const amount = IMask(masked("Amount"), { mask: Number, scale: 2, thousandsSeparator: ",", radix: "." });
const birthday = IMask(masked("Birthday"), { mask: Date, lazy: false });
expose("phone", () => phone.unmaskedValue);
expose("amount", () => amount.typedValue);
expose("birthday", () => birthday.value);

const options = (...labels: string[]) => labels.map((label) => ({ label, value: label }));
const FLAVOURS = options("Chocolate", "Dark chocolate", "Strawberry", "Vanilla");

async function cities(typed: string) {
  await fetch("/_slow?ms=400");
  return options("Lisbon", "London", "Londonderry").filter(({ label }) =>
    label.toLowerCase().includes(typed.toLowerCase()),
  );
}

function Page() {
  const [code, setCode] = useExposed("code", "");
  const [, setFlavour] = useExposed<string | undefined>("flavour", undefined);
  const [, setScoops] = useExposed<string[]>("scoops", []);
  const [, setCity] = useExposed<string | undefined>("city", undefined);
  return (
    <main style={{ width: 400 }}>
      <label htmlFor="code">Code</label>
      <OTPInput
        id="code"
        maxLength={6}
        value={code}
        onChange={setCode}
        render={({ slots }) => (
          <div style={{ display: "flex" }}>
            {slots.map(({ char }, index) => (
              <div key={index} style={{ width: 40, height: 40, border: "1px solid" }}>
                {char}
              </div>
            ))}
          </div>
        )}
      />
      <label htmlFor="flavour">Flavour</label>
      <Select
        inputId="flavour"
        options={FLAVOURS}
        defaultValue={FLAVOURS[3]}
        onChange={(option) => {
          setFlavour(option?.value);
        }}
      />
      <label htmlFor="scoops">Scoops</label>
      <Select
        inputId="scoops"
        isMulti
        options={FLAVOURS}
        onChange={(all) => {
          setScoops(all.map(({ value }) => value));
        }}
      />
      <label htmlFor="city">City</label>
      <AsyncSelect
        inputId="city"
        loadOptions={cities}
        onChange={(option) => {
          setCity(option?.value);
        }}
      />
    </main>
  );
}

render(<Page />);
