// Sends sound to the table, one request at a time. What builds up meanwhile goes together, unless it has grown too old.

const BATCH_SECONDS = 0.1;
const OLDEST_MS = 2000;
const RETRY_MS = 250;
const TAKEN = 204, REPLACED = 409;
const END = {}; // stands in the queue after a stream's last block

export class SoundSender {
  #link; #onReplaced;
  #queue = []; #stream; #sending = false; #failures = 0;
  #owesEnd = false;

  constructor(link, onReplaced) {
    [this.#link, this.#onReplaced] = [link, onReplaced];
  }

  add({ samples, rate, age }, pushed) {
    const stream = (this.#stream ??= { id: crypto.randomUUID(), rate, pushed, length: 0 });
    this.#queue.push({ stream, samples, position: stream.length, at: performance.now() - age });
    stream.length += samples.length;
    this.#owesEnd = true;
    this.#dropOld();
    this.flush();
  }

  // The sound has a gap here, so what follows is another stream.
  interrupt() {
    this.#stream = undefined;
    this.flush();
  }

  // It was stopped on purpose, which the table is told after the last of the sound.
  end() {
    if (this.#owesEnd) this.#queue.push(END);
    this.#owesEnd = false;
    this.interrupt();
  }

  discard() {
    this.#queue = this.#queue.filter((each) => each === END);
  }

  async flush() {
    if (this.#sending) return;
    this.#sending = true;
    for (let batch; this.#link.isOpen && (batch = this.#next()); ) {
      const status = await (batch[0] === END ? this.#link.request("/sound/end") : this.#post(batch));
      if (status === TAKEN) {
        this.#queue.splice(0, this.#queue.indexOf(batch.at(-1)) + 1);
        this.#failures = 0;
      } else if (status === REPLACED) {
        this.discard();
        this.#onReplaced();
      } else {
        if (++this.#failures > 1) this.#link.reconnect();
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    this.#sending = false;
  }

  #dropOld() {
    const oldest = performance.now() - OLDEST_MS;
    this.#queue = this.#queue.filter((each) => each === END || each.at > oldest);
  }

  #next() {
    this.#dropOld();
    const [first] = this.#queue;
    if (!first || first === END) return first && [END];
    const batch = this.#queue.filter(({ stream }) => stream === first.stream);
    const enough = first.stream.length - first.position >= BATCH_SECONDS * first.stream.rate;
    return enough || first.stream !== this.#stream ? batch : undefined;
  }

  #post(batch) {
    const [{ stream: { id, rate, pushed }, position }] = batch, last = batch.at(-1);
    const pcm = new Int16Array(last.position + last.samples.length - position);
    for (const block of batch) pcm.set(block.samples, block.position - position);
    return this.#link.request(`/sound?${new URLSearchParams({ rate, stream: id, position, pushed })}`, pcm);
  }
}
