// The server sends each region as HTML. This shows them, and sends back what is pressed or typed.

import { Captions } from "./captions.js";
import { closeDialogs, openDialog, watchMenu } from "./dialogs.js";
import { download } from "./download.js";
import { Drafts } from "./drafts.js";
import { Faults } from "./faults.js";
import { fitBoard } from "./fit.js";
import { holdButton } from "./hold.js";
import { Link } from "./link.js";
import { Microphone } from "./microphone.js";
import { morph } from "./morph.js";

const COOLING_MS = 400; // A late tap, or the second of a pair, would land on whatever had replaced the button.
const PROBLEM_MS = 8000;
const LOOKS = { board: "board", tv: "board tv", phone: "phone" };
const OFFLINE = {
  lost: "Out of touch with the table. Every move so far is saved, and this page carries on by itself.",
  crowded: "The game is open in several other tabs. Tap or press a key to use this one.",
  wrong: "That is not the code. Look on the table’s screen.",
  guessing: "Too many wrong codes have been tried. Trying yours again shortly…",
};
const $ = (id) => document.getElementById(id);
let cooling = false, pressed, warned, warming, clearing, farewell = "", theme;

const link = new Link({ onNews: show, onLost: showLoss, onUnsent: () => complain("That may not have reached the table.") });
// The button is for this phone's microphone while that is on, and otherwise for the table's.
const letGo = holdButton($("hold"), (down) => (microphone.on ? microphone.hold(down) : link.send({ do: "hold", down })));
const microphone = new Microphone(link, letGo), drafts = new Drafts(), faults = new Faults(), captions = new Captions(post);
const menu = watchMenu((panel) => link.send({ do: "open", panel }));
link.open();

function showLoss(why) {
  const outside = why === "dismissed" || why === "wrong";
  letGo();
  microphone.lose(why !== "lost");
  $("offline").textContent = (why === "lost" && farewell) || OFFLINE[why] || "";
  $("offline").hidden = why === "dismissed";
  if (outside) turnTo({ kind: "entrance" });
}

function turnTo({ kind, game, save }) {
  const root = document.documentElement, page = `${kind} ${game} ${save}`;
  if (root.dataset.page === page) return menu.again();
  root.dataset.page = page;
  root.className = game ? `${LOOKS[kind]} ${game}` : kind;
  closeDialogs();
  if (kind !== "phone") microphone.lose(true);
  for (const region of document.querySelectorAll("[data-region]")) region.replaceChildren();
  drafts.turnTo(save ?? kind);
  faults.clear();
  captions.widen(false);
  $("entrance").hidden = kind !== "entrance";
  $("outside").hidden = kind === "entrance" || Boolean(game);
  $("table").hidden = true;
  theme?.remove();
  if (!game) return;
  theme = Object.assign(document.createElement("link"), { rel: "stylesheet", href: `/static/${game}.css` });
  theme.onload = theme.onerror = ({ target }) => {
    $("table").hidden = !target.isConnected;
    fitBoard();
  };
  document.head.append(theme);
}

function show({ page, regions, problem, form, faults: found, wiped, informed, closed, private: secret }) {
  if (closed !== undefined) {
    farewell = `Spare Chair has been closed. ${closed} This page carries on when it is started again.`;
    return;
  }
  if (page) {
    [farewell, $("offline").hidden] = ["", true];
    turnTo(page);
  }
  if (wiped) {
    drafts.dropSent();
    complain("");
  }
  const asked = informed && $(form)?.closest("#menu");
  if (problem === "") accept(form);
  if (regions) draw(regions);
  if (problem !== undefined) complain(faults.show(form, found) ? "" : problem);
  const [unsent] = problem === "" && pressed?.matches(":has(input)") ? drafts.ticked() : [];
  if (unsent) complain(reminder(unsent));
  if (asked) captions.widen(true);
  if (secret) complain(secret);
}

function draw(regions) {
  const focused = $("offers").contains(document.activeElement), typing = focused && document.activeElement.matches("input, select");
  const first = $("offers").firstElementChild?.id, joining = $("join");
  for (const [name, html] of Object.entries(regions)) morph($(name), html);
  if (focused && !$("offers").contains(document.activeElement)) $("offers").focus({ preventScroll: true });
  if (first !== $("offers").firstElementChild?.id && !(typing && document.activeElement.matches("input, select"))) {
    $("play").scrollTop = 0;
    if (first) coolOff();
    if ($("offers").querySelector(".big, .form, #keepsake")) captions.narrowIfIdle();
  }
  if ("microphone" in regions) microphone.follow(JSON.parse(document.querySelector(".phone [data-hearing]")?.dataset.hearing ?? "{}"));
  if ($("join") && !joining) $("join").elements.namedItem("name").value ||= localStorage.player ?? "";
  $("words").placeholder = placeholder();
  drafts.restore();
  faults.restore();
  captions.update();
  fitBoard();
}

function placeholder() {
  if (captions.speaker && document.querySelector(".board")) return `Say something as ${captions.speaker}…`;
  return document.querySelector("#chairs button") && !document.querySelector(".form") ? "Pick your name, then type…" : "Say something…";
}

function accept(id) {
  const form = $(id);
  drafts.accept(id);
  if (form?.closest("#menu")) closeDialogs();
  form?.closest("details")?.removeAttribute("open");
}

function complain(problem) {
  $("problem").textContent = problem;
  clearTimeout(clearing);
  clearing = setTimeout(() => $("problem").replaceChildren(), PROBLEM_MS);
}

function post(message) {
  const sent = link.send(message);
  if (!sent) complain("That wasn't sent, since the table is out of reach.");
  if (message.do === "join") localStorage.player = message.name;
  return sent;
}

function press(form, submitter) {
  const urgent = submitter?.matches(".x-card, .pause") && pressed !== form;
  if (cooling && !urgent) return;
  const unsent = form.closest("#offers") && drafts.ticked().find((each) => each !== form);
  // A button with no fields may move play on, and one that has them only shares the moment.
  if (unsent && !form.matches(":has(input)") && warned !== form) {
    warned = form;
    return complain(`${reminder(unsent)} Or tap this again, to go on without it.`);
  }
  const answers = {};
  for (const [name, value] of new FormData(form)) (answers[name] ??= []).push(value);
  if (submitter?.name) answers[submitter.name] = [submitter.value];
  [pressed, warned] = [form, null];
  post({ do: "press", ticket: form.dataset.ticket, form: form.getAttribute("id"), answers });
  coolOff();
}

function reminder(form) {
  return `What you ticked hasn’t been sent: press ${form.querySelector(".go").textContent}.`;
}

function coolOff() {
  cool(true);
  clearTimeout(warming);
  warming = setTimeout(() => cool(false), COOLING_MS);
}

function cool(on) {
  cooling = on;
  $("offers").setAttribute("aria-busy", on);
}

function take(wanted) {
  download(link, wanted).catch(({ message }) => complain(message));
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target, data = form.dataset, id = form.getAttribute("id"), values = Object.fromEntries(new FormData(form));
  if (data.ticket) return press(form, event.submitter);
  pressed = null;
  if (data.do) post({ do: data.do, form: id, ...values });
  else if (data.download) take({ ...JSON.parse(data.download), ...values });
  else if (id === "code-form") link.enter(values.code);
  else if (id === "say" && post({ do: "say", text: values.words, speaker: captions.speaker })) {
    drafts.accept(id);
    captions.follow();
  }
});

document.addEventListener("change", ({ target }) => target.form?.matches("[data-on-change]") && target.form.requestSubmit());

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button"), data = button?.dataset ?? {};
  if ("open" in data) data.open === "menu" ? menu.open("menu") : openDialog($(data.open));
  if ("reword" in data) menu.open(Number(data.reword));
  if ("close" in data) button.closest("dialog").close();
  if ("download" in data) take(JSON.parse(data.download));
  if ("watch" in data) link.watch(Boolean(data.watch));
  if ("send" in data) {
    const message = JSON.parse(data.send);
    if (["sit", "leave"].includes(message.do)) post(message);
    else if (!cooling && post(message)) coolOff();
  }
});

// What a fold opens on would otherwise be out of view.
document.addEventListener("toggle", ({ target }) => target.open && target.matches("details") && target.scrollIntoView({ block: "nearest" }), true);

// Enter goes on to a set-up form's next field, where a browser would send it half filled in.
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key !== "Enter" || event.isComposing || !target.matches(".form input")) return;
  event.preventDefault();
  const controls = [...target.form.querySelectorAll("input, select, button")];
  controls.slice(controls.indexOf(target) + 1).find((each) => each.name !== target.name && each.offsetParent)?.focus();
});
