// This phone as its player's microphone: its controls, its sign, and when sound may leave it.

import { keepAwake } from "./awake.js";
import { Capture } from "./capture.js";
import { SoundSender } from "./sound-sender.js";

const ONLY_RESUME = "Nothing is kept. Listening only for “resume”.";
const HOLD_TO_RESUME = "Nothing is kept. Hold to say “resume”.";
const SIGNS = {
  off: ["", "This phone's microphone is off"],
  starting: ["", "Starting the microphone…"],
  ready: ["", "Not listening until you hold"],
  on: ["listening", "This phone is listening"],
  paused: ["", `Paused. ${ONLY_RESUME}`],
  off_record: ["", `Off the record. ${ONLY_RESUME}`],
  paused_unheld: ["", `Paused. ${HOLD_TO_RESUME}`],
  off_record_unheld: ["", `Off the record. ${HOLD_TO_RESUME}`],
  muted: ["trouble", "Not listening: the table is muted"],
  lost: ["trouble", "Not listening: no connection"],
  interrupted: ["trouble", "Not listening: a call or a sleep took the microphone. If it doesn't come back, tap here."],
  replaced: ["trouble", "Turned off: another page is now this seat's microphone."],
  refused: ["trouble", "The microphone isn't allowed. Tap the icon beside the address, allow Microphone in Website Settings (Safari) or Permissions (Chrome), and turn it on again."],
  missing: ["trouble", "This browser found no microphone."],
  failed: ["trouble", "The microphone wouldn't start. End any call or recording, and turn it on again."],
};
const GIVEN_UP = ["refused", "missing", "failed"];
const METER_RANGE_DB = 60, METER_MS = 100;
const $ = (id) => document.getElementById(id);

export class Microphone {
  #letGo; #sender; #capture;
  #table = {}; #connected = false; #held = false;
  #whyOff = "off";
  #sendingAs; // "open" or "held", while sound is leaving the phone
  #peak = 0; #meteredAt = 0;

  constructor(link, letGo) {
    this.#letGo = letGo;
    this.#sender = new SoundSender(link, () => this.#turnOff("replaced"));
    $("own-switch").addEventListener("click", () => (this.on ? this.#turnOff("off") : this.#turnOn()));
    $("own-mode").addEventListener("change", ({ target }) => {
      localStorage.microphoneMode = target.value;
      this.#update();
    });
  }

  get on() {
    return Boolean(this.#capture);
  }

  hold(down) {
    this.#held = down;
    this.#update();
  }

  // How the table is listening, which is also sent each time the link opens.
  follow(table) {
    [this.#table, this.#connected] = [table, true];
    if (this.on && !table.hearsPhones) this.#turnOff("off");
    else this.#update();
    this.#sender.flush();
  }

  lose(forGood) {
    this.#connected = false;
    if (forGood) this.#turnOff("off");
    else this.#update();
  }

  get #needsHolding() {
    return localStorage.microphoneMode === "hold";
  }

  #turnOn() {
    this.#letGo();
    this.#capture = new Capture(
      (block) => this.#take(block),
      // Later, since a capture that can't even begin says so before it has been assigned.
      () => queueMicrotask(() => (GIVEN_UP.includes(this.#capture?.state) ? this.#turnOff(this.#capture.state) : this.#update())),
    );
    keepAwake(true);
    this.#update();
  }

  #turnOff(why) {
    this.#letGo();
    this.#capture?.close();
    [this.#capture, this.#whyOff] = [undefined, why];
    keepAwake(false);
    this.#update();
  }

  #take(block) {
    if (!this.#sendingAs) return;
    this.#sender.add(block, this.#sendingAs === "held");
    for (const sample of block.samples) this.#peak = Math.max(this.#peak, Math.abs(sample));
    if (performance.now() - this.#meteredAt < METER_MS) return;
    $("own-level").value = Math.max(0, 1 + (20 * Math.log10(this.#peak / 32768)) / METER_RANGE_DB);
    [this.#peak, this.#meteredAt] = [0, performance.now()];
  }

  #update() {
    const { muted } = this.#table, able = this.#connected && this.#capture?.state === "running";
    if (this.#held && (muted || !able || !this.#needsHolding)) return this.#letGo(); // which comes back here
    const wanted = this.on && !muted && (this.#needsHolding ? this.#held && "held" : "open");
    const sendingAs = (able && wanted) || undefined;
    if (muted) this.#sender.discard();
    // An open microphone that is merely cut off isn't ended, so that the board shows it as dropped.
    if (!wanted) this.#sender.end();
    else if (sendingAs !== this.#sendingAs) this.#sender.interrupt();
    this.#sendingAs = sendingAs;
    this.#show(able);
  }

  #show(able) {
    const { hearsPhones, hasMicrophone, pushToTalk, muted } = this.#table, sign = this.#sign(), [look, words] = SIGNS[sign];
    $("own-switch").hidden = !hearsPhones;
    $("own-choice").hidden = !(hearsPhones || hasMicrophone);
    $("own-state").hidden = !hearsPhones || sign === "off";
    $("own-state").className = look;
    if ($("own-sign").textContent !== words) $("own-sign").textContent = words;
    $("own-level").hidden = !this.on;
    if (!this.#sendingAs) $("own-level").value = 0;
    $("own-mode").value = this.#needsHolding ? "hold" : "open";
    $("own-switch").textContent = this.on ? "Stop the mic" : "Use as my mic";
    $("own-switch").className = this.on ? "" : "go";
    $("hold").hidden = this.on ? !this.#needsHolding : !(hasMicrophone && (pushToTalk || this.#needsHolding));
    $("hold").disabled = this.on && (muted || !able);
  }

  #sign() {
    if (!this.on) return this.#whyOff;
    if (!this.#connected) return "lost";
    if (this.#capture.state !== "running") return this.#capture.state;
    if (this.#table.muted) return "muted";
    if (this.#table.listening !== "on") return this.#table.listening + (this.#sendingAs ? "" : "_unheld");
    return this.#sendingAs ? "on" : "ready";
  }
}
