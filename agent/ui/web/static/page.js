// The server sends each region as HTML. This shows them, and sends back what is pressed or typed.

import { holdButton } from "./hold.js";
import { Link } from "./link.js";
import { Microphone } from "./microphone.js";
import { morph } from "./morph.js";

const COOLING_MS = 400; // The second tap of a pair would land on whatever had replaced the button.
const PROBLEM_MS = 8000;
const OFFLINE = {
  lost: "Out of touch with the table. Trying again…",
  crowded: "The game is open in several other tabs. Tap or press a key to use this one.",
  dismissed: "This page has no seat. Scan your code on the board, or open the address that the game printed.",
};
const $ = (id) => document.getElementById(id);
const fixing = $("amend").querySelector("form");
let cooling = false, pressed, clearing;

const link = new Link({ onNews: show, onLost: showLoss, onUnsent: () => complain("That may not have reached the table.") });
// The button is for this phone's microphone while that is on, and otherwise for the table's.
const letGo = holdButton($("hold"), (down) => (microphone.on ? microphone.hold(down) : link.send({ do: "hold", down })));
const microphone = new Microphone(link, letGo);
link.open();

function showLoss(why) {
  letGo();
  microphone.lose(why !== "lost");
  $("offline").hidden = false;
  $("offline").textContent = OFFLINE[why];
  if (why === "dismissed") {
    $("table").hidden = true;
    $("mine").replaceChildren();
    $("offers").replaceChildren();
  }
}

function show({ page, game, regions = {}, problem, wiped }) {
  if (page) {
    document.documentElement.className = `${page} ${game}`;
    $("offline").hidden = true;
    $("table").hidden = false;
  }
  const log = $("captions"), focused = $("offers").contains(document.activeElement);
  const following = log.scrollHeight - log.scrollTop - log.clientHeight < 80;
  const firstOffer = $("offers").firstElementChild?.id;
  for (const [name, html] of Object.entries(regions)) morph($(name), html);
  if (!log.querySelector(`[data-position="${fixing.dataset.position}"]`)) stopFixing();
  if (focused && !$("offers").contains(document.activeElement)) $("offers").focus({ preventScroll: true });
  if (firstOffer !== $("offers").firstElementChild?.id && !focused) $("play").scrollTop = 0;
  if ("microphone" in regions) microphone.follow(JSON.parse(document.querySelector(".phone [data-hearing]")?.dataset.hearing ?? "{}"));
  if (following || page) log.scrollTop = log.scrollHeight;
  if (wiped) complain("");
  if (problem !== undefined) {
    if (!problem) pressed?.reset();
    complain(problem);
  }
}

// Its line has been struck, or play has moved on from it.
function stopFixing() {
  $("amend").close();
  fixing.reset();
}

function complain(problem) {
  $("problem").textContent = problem;
  clearTimeout(clearing);
  clearing = setTimeout(() => $("problem").replaceChildren(), PROBLEM_MS);
}

function post(message) {
  const sent = link.send(message);
  if (!sent) complain("That wasn't sent, since the table is out of reach.");
  return sent;
}

function press(form, submitter) {
  const urgent = submitter?.matches(".x-card, .pause") && pressed !== form;
  if (cooling && !urgent) return;
  const answers = {};
  for (const [name, value] of new FormData(form)) (answers[name] ??= []).push(value);
  if (submitter?.name) answers[submitter.name] = [submitter.value];
  pressed = form;
  post({ do: "press", ticket: form.dataset.ticket, answers });
  coolOff();
}

function coolOff() {
  cool(true);
  setTimeout(() => cool(false), COOLING_MS);
}

function cool(on) {
  cooling = on;
  $("offers").setAttribute("aria-busy", on);
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.dataset.ticket) return press(form, event.submitter);
  pressed = null;
  if (form.id === "say") {
    if (post({ do: "say", text: $("words").value })) form.reset();
  } else {
    const { speaker, text } = form.elements;
    post({ do: "amend", position: Number(form.dataset.position), speaker: speaker.value, text: text.value });
    $("amend").close();
  }
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button"), data = button?.dataset ?? {};
  if ("open" in data) open($(data.open));
  if ("close" in data) button.closest("dialog").close();
  if ("reissue" in data) post({ do: "reissue", player: data.reissue });
  if ("pick" in data && !cooling) {
    post({ do: "pick", ...JSON.parse(data.pick) });
    coolOff();
  }
  if ("position" in data) {
    fixing.dataset.position = data.position;
    fixing.elements.speaker.replaceChildren($("speakers").content.cloneNode(true));
    fixing.elements.speaker.selectedIndex = Math.max(0, [...fixing.elements.speaker].findIndex((it) => it.value === data.speaker));
    fixing.elements.text.value = data.text;
    open($("amend"));
  }
});

// A modal dialog would put the X-card out of reach. These leave the header alone, and close if the focus goes behind.
function open(dialog) {
  closeDialogs();
  const below = Math.max(0, document.querySelector("header").getBoundingClientRect().bottom);
  document.documentElement.style.setProperty("--header", `${below}px`);
  dialog.show();
}

function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
}

document.addEventListener("keydown", ({ key }) => key === "Escape" && closeDialogs());
document.addEventListener("focusin", ({ target }) => target.closest("dialog, header") || closeDialogs());

// The captions are one stop for Tab. The arrow keys step through the lines that can be corrected.
$("captions").addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  const buttons = [...$("captions").querySelectorAll(".amend")], at = buttons.indexOf(document.activeElement);
  const next = step && buttons[(at < 0 ? buttons.length : at) + step];
  if (next) {
    event.preventDefault();
    next.focus();
  }
});
