// Keeps the phone's microphone running, through sleeps and calls, until it is closed.

// The table compares the phones' levels to tell who is speaking, so no phone may change its own.
const UNPROCESSED = { echoCancellation: false, noiseSuppression: false, autoGainControl: false, channelCount: 1 };
const HIGHEST_RATE = 96000, USUAL_RATE = 48000;
const BUFFER_SECONDS = 0.05; // With the usual few milliseconds, a busy phone loses sound.
const CHECK_MS = 1000;
const CHECKS_BEFORE_RESTART = 3;

export class Capture {
  state = "starting"; // or "running", "interrupted", or why it gave up: "refused", "missing" or "failed"
  #onBlock; #onChange;
  #context; #track; #node;
  #ready = false; #opening = false; #hasRun = false;
  #lastTime = 0; #failedChecks = 0;
  #timer = setInterval(() => this.#check(), CHECK_MS);
  #closed = new AbortController();

  // Safari starts sound only during a tap, so this must be called in one.
  constructor(onBlock, onChange) {
    [this.#onBlock, this.#onChange] = [onBlock, onChange];
    const { signal } = this.#closed;
    document.addEventListener("visibilitychange", () => document.hidden || this.state === "running" || this.#open(), { signal });
    document.addEventListener("click", () => this.state === "interrupted" && this.#open(), { signal });
    this.#open();
  }

  close() {
    this.#closed.abort();
    clearInterval(this.#timer);
    this.#release();
  }

  async #open() {
    if (this.#opening) return;
    this.#opening = true;
    this.#failedChecks = 0;
    this.#release();
    try {
      const context = (this.#context = newContext());
      const media = await navigator.mediaDevices.getUserMedia({ audio: UNPROCESSED });
      [this.#track] = media.getAudioTracks();
      if (!this.#closed.signal.aborted) await context.audioWorklet.addModule("/static/capture-worklet.js");
      if (this.#closed.signal.aborted) return this.#release();
      this.#node = new AudioWorkletNode(context, "capture", { channelCount: 1, channelCountMode: "explicit" });
      this.#node.port.onmessage = ({ data }) => this.#take(data);
      // It puts out silence, but Safari runs only what leads to the speaker.
      context.createMediaStreamSource(media).connect(this.#node).connect(context.destination);
      context.onstatechange = this.#track.onmute = this.#track.onended = () => this.#isLive() || this.#interrupt();
      this.#ready = true;
      context.resume().catch(() => {});
    } catch ({ name }) {
      this.#release();
      if (name === "NotAllowedError" || name === "SecurityError") this.#become("refused");
      else if (this.#hasRun) this.#become("interrupted");
      else this.#become(name === "NotFoundError" ? "missing" : "failed");
    } finally {
      this.#opening = false;
    }
  }

  #take({ samples, time }) {
    if (!this.#isLive()) return;
    this.#hasRun = true;
    this.#become("running");
    this.#onBlock({ samples, rate: this.#context.sampleRate, age: (this.#context.currentTime - time) * 1000 });
  }

  #isLive() {
    return this.#ready && this.#context.state === "running" && this.#track.readyState === "live" && !this.#track.muted;
  }

  #interrupt() {
    if (this.state === "running") this.#become("interrupted");
  }

  // A browser doesn't always say that it has stopped, but its clock does.
  #check() {
    if (this.#opening) return;
    const time = this.#context?.currentTime, moving = time !== this.#lastTime;
    this.#lastTime = time;
    if (this.#isLive() && moving) return void (this.#failedChecks = 0);
    if (this.state === "running" || this.#failedChecks || this.#track?.muted) this.#become("interrupted");
    if (document.hidden || (this.#track?.muted && this.#track.readyState === "live")) return; // A call ends by unmuting it.
    if (++this.#failedChecks >= CHECKS_BEFORE_RESTART) this.#open();
    else this.#context?.resume().catch(() => {});
  }

  #become(state) {
    if (state === this.state || this.#closed.signal.aborted) return;
    this.state = state;
    this.#onChange();
  }

  #release() {
    this.#ready = false;
    if (this.#node) this.#node.port.onmessage = null;
    this.#track?.stop();
    this.#context?.close().catch(() => {});
    this.#context = this.#track = this.#node = undefined;
  }
}

function newContext() {
  const context = new AudioContext({ latencyHint: BUFFER_SECONDS });
  if (context.sampleRate <= HIGHEST_RATE) return context;
  context.close();
  return new AudioContext({ latencyHint: BUFFER_SECONDS, sampleRate: USUAL_RATE });
}
