// The captions follow the talk unless their reader has scrolled back, and each line can be fixed.

import { openDialog } from "./dialogs.js";

const NEAR_THE_END = 40, HALF_A_LINE = 8; // pixels
const $ = (id) => document.getElementById(id);

export class Captions {
  #log = $("captions"); #fixing = $("amend").querySelector("form");
  #following = true; #height = 0; #read;

  constructor(post) {
    const log = this.#log, fixing = this.#fixing;
    log.addEventListener("scroll", () => {
      // A change of its size scrolls it too, which is not the reader's doing.
      if (log.clientHeight === this.#height) this.#following = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END;
    });
    new ResizeObserver(() => this.update()).observe(log);
    $("widen").addEventListener("click", () => this.widen(!this.#wide));
    log.addEventListener("keydown", (event) => this.#step(event));
    log.addEventListener("click", ({ target }) => {
      const data = target.closest("button")?.dataset ?? {};
      if ("claim" in data) post({ do: "amend", position: Number(data.claim), speaker: this.speaker, text: data.text });
      if ("position" in data) this.#fix(data);
    });
    fixing.addEventListener("submit", () => {
      const { speaker, text } = fixing.elements;
      post({ do: "amend", position: Number(fixing.dataset.position), speaker: speaker.value, text: text.value });
      $("amend").close();
    });
  }

  // Whose words the text box takes.
  get speaker() {
    return $("speakers")?.dataset.own ?? "";
  }

  update() {
    const log = this.#log;
    this.#height = log.clientHeight;
    // A phone's strip is too small to read back in.
    if (this.#following || (document.querySelector(".phone") && !this.#wide)) log.scrollTop = log.scrollHeight;
    this.#markUnseen();
    if (!log.querySelector(`[data-position="${this.#fixing.dataset.position}"]`)) {
      $("amend").close(); // Its line has been struck, or play has moved on from it.
      this.#fixing.reset();
    }
  }

  follow() {
    this.#following = true;
    this.update();
  }

  widen(wide) {
    $("widen").setAttribute("aria-expanded", wide);
    this.follow();
  }

  // Something is wanted of this player, who needs to see it unless they are reading back.
  narrowIfIdle() {
    if (this.#wide && this.#following && document.activeElement !== $("words")) this.widen(false);
  }

  get #wide() {
    return $("widen").getAttribute("aria-expanded") === "true";
  }

  // A reply may be longer than a phone's strip.
  #markUnseen() {
    const log = this.#log, lines = [...log.querySelectorAll(".caption")];
    if (this.#wide) this.#read = lines.at(-1)?.id;
    const first = lines[lines.findLastIndex((line) => line.matches(".heard") || line.id === this.#read) + 1];
    const unseen = Boolean(first) && first.getBoundingClientRect().top < log.getBoundingClientRect().top - HALF_A_LINE;
    $("widen").classList.toggle("go", unseen);
    $("widen").textContent = this.#wide ? "Back to the game" : "All talk";
  }

  #fix({ position, speaker, text }) {
    const fixing = this.#fixing;
    fixing.dataset.position = position;
    fixing.elements.speaker.replaceChildren($("speakers").content.cloneNode(true));
    fixing.elements.speaker.value = speaker || (document.querySelector(".phone") ? this.speaker : "");
    fixing.elements.text.value = text;
    openDialog($("amend"));
  }

  // The captions are one stop for Tab. The arrow keys step through the lines that can be corrected.
  #step(event) {
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    const buttons = [...this.#log.querySelectorAll(".amend")], at = buttons.indexOf(document.activeElement);
    const next = step && buttons[(at < 0 ? buttons.length : at) + step];
    if (next) {
      event.preventDefault();
      next.focus();
    }
  }
}
