const KEY = "details";

/** Whether opened steps show all that lay behind them. One switch serves every run, and outlasts a restart. */
class Details {
  #shown = $state(localStorage.getItem(KEY) === "true");

  get shown(): boolean {
    return this.#shown;
  }

  set shown(shown: boolean) {
    this.#shown = shown;
    localStorage.setItem(KEY, String(shown));
  }
}

export const details = new Details();
