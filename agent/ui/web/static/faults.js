// What was wrong with a form stands beside each field, until that field is changed.

export class Faults {
  #form = ""; #faults = {};

  constructor() {
    document.addEventListener("input", ({ target }) => {
      if (target.form?.getAttribute("id") !== this.#form) return;
      delete this.#faults[target.name];
      this.restore();
    });
  }

  // False unless every one has found its field.
  show(form, faults) {
    [this.#form, this.#faults] = [form, faults];
    const controls = this.restore();
    controls[0]?.focus();
    controls[0]?.closest(".field-box").scrollIntoView({ block: "center" });
    return controls.length > 0 && controls.length === Object.keys(faults).length;
  }

  clear() {
    this.show("", {});
  }

  restore() {
    for (const old of document.querySelectorAll(".field-box > .fault")) old.remove();
    for (const old of document.querySelectorAll("[aria-invalid]")) old.removeAttribute("aria-invalid");
    const seen = new Set(), controls = document.getElementById(this.#form)?.querySelectorAll(".field-box :is(input, select)") ?? [];
    const faulty = [...controls].filter(({ name }) => name in this.#faults && !seen.has(name) && seen.add(name));
    for (const control of faulty) {
      control.closest("details")?.setAttribute("open", "");
      control.setAttribute("aria-invalid", "true");
      control.closest(".field-box").append(Object.assign(document.createElement("b"), { className: "fault", textContent: this.#faults[control.name] }));
    }
    return faulty;
  }
}
