// What is typed or ticked outlasts a reload, and any time for which its form is gone, as in a pause or before an undo.

const KEPT = "form[data-ticket], #say, #join";

export class Drafts {
  #scope = ""; #forms = {};

  constructor() {
    for (const name of ["input", "change"]) document.addEventListener(name, ({ target }) => this.#note(target));
  }

  turnTo(scope) {
    this.#scope = `drafts ${scope}`;
    this.#forms = JSON.parse(sessionStorage[this.#scope] ?? "{}");
    document.getElementById("say").reset();
  }

  restore() {
    for (const [id, { fields }] of Object.entries(this.#forms)) {
      const form = document.getElementById(id);
      for (const [name, draft] of Object.entries(form ? fields : {})) {
        const controls = named(form, name), preset = controls.length && JSON.stringify(read(controls, true));
        if (!controls.length) continue;
        // A value that the game has never had before is newer than the draft: someone has said it.
        if (!draft.presets.includes(preset) && !controls.includes(document.activeElement)) {
          draft.presets.push(preset);
          if (JSON.parse(preset).length) draft.value = JSON.parse(preset);
          this.#keep();
        }
        write(controls, draft.value);
      }
    }
  }

  // The buttons of the moment in which the player has ticked a box.
  ticked() {
    const forms = document.querySelectorAll("#offers .offer:not(.form):has([type=checkbox]:checked)");
    return [...forms].filter((form) => form.getAttribute("id") in this.#forms);
  }

  // A set-up form may come back, with an undo. Any other is ready for its next use.
  accept(id) {
    if (this.#forms[id]?.lasting) this.#forms[id].sent = true;
    else this.#drop(id);
    this.#keep();
  }

  // Words that reached the game may have been struck from it.
  dropSent() {
    for (const [id, { sent }] of Object.entries(this.#forms)) if (sent) this.#drop(id);
    this.#keep();
  }

  #note({ form, name }) {
    if (!name || !form?.matches(KEPT)) return;
    const controls = named(form, name);
    const kept = (this.#forms[form.getAttribute("id")] ??= { fields: {}, lasting: form.matches(".form") });
    const draft = (kept.fields[name] ??= { presets: [JSON.stringify(read(controls, true))] });
    draft.value = read(controls, false);
    this.#keep();
  }

  #drop(id) {
    if (this.#forms[id]) document.getElementById(id)?.reset();
    delete this.#forms[id];
  }

  #keep() {
    sessionStorage[this.#scope] = JSON.stringify(this.#forms);
  }
}

function named(form, name) {
  return [...form.querySelectorAll("input, select")].filter((each) => each.name === name);
}

// Its words, or the keys of its chosen options.
function read(controls, preset) {
  const [first] = controls;
  if (first.options) return [...first.options].filter((it) => (preset ? it.defaultSelected : it.selected)).map((it) => it.dataset.key);
  if (first.type === "text") return preset ? first.defaultValue : first.value;
  return controls.filter((it) => (preset ? it.defaultChecked : it.checked)).map((it) => it.dataset.key);
}

function write(controls, value) {
  const [first] = controls;
  if (first.options) first.selectedIndex = Math.max(0, [...first.options].findIndex((it) => value.includes(it.dataset.key)));
  else if (first.type !== "text") for (const each of controls) each.checked = value.includes(each.dataset.key);
  else if (first.value !== value) first.value = value;
}
