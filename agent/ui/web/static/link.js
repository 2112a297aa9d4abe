// The link to the table: a stream of events down, and POSTs up. Safari's WebSockets hang after a sleep, and refuse a
// certificate that its pages accept. Each time the stream opens the whole page is sent afresh, so a phone catches up.

const TAKEN = 204, NO_SEAT = 401, VISIT_OVER = 410, GUESSING = 429;
const SHORTEST_KEY = 20;
const RETRY_MS = { lost: 1000, dismissed: 3000, wrong: 6000, guessing: 6000 };
const SILENCE_MS = 7000; // The server sends something every two seconds.
const ANSWER_MS = 4000;
const MOST_TABS = 4; // A browser makes six connections to one host. Each tab's stream keeps one, and POSTs need the rest.

export class Link {
  #key; #events; #stream; #timer; #entering;
  #visit = ""; #state = "lost"; // or "opening", "open", "crowded", or a reason to try again
  #waiting = []; #number = 0;
  #tabs = new BroadcastChannel("tabs"); #tab = Math.random(); #newerTabs = new Set();

  constructor(events) {
    this.#events = events;
    // A key or the code leaves the address bar, where the whole room could read it, but outlasts a reload.
    const given = location.hash.slice(1), isCode = given.length < SHORTEST_KEY;
    if (given && isCode) localStorage.code = given;
    this.#key = localStorage.seat = sessionStorage.key_ = (!isCode && given) || sessionStorage.key_ || localStorage.seat || newKey();
    this.#entering = Boolean(given && isCode);
    history.replaceState(null, "", "/");
    addEventListener("hashchange", () => location.reload());
    // After a sleep the old stream may look open and be dead.
    document.addEventListener("visibilitychange", () => document.hidden || this.open());
    addEventListener("online", () => this.#state === "crowded" || this.open());
    addEventListener("pageshow", ({ persisted }) => persisted && this.open());
    addEventListener("pagehide", () => this.#lose("lost"));
    for (const name of ["pointerdown", "keydown"]) addEventListener(name, () => this.#state === "crowded" && this.open());
    this.#tabs.onmessage = ({ data }) => {
      if (this.#newerTabs.add(data).size >= MOST_TABS && this.#state !== "dismissed") this.#lose("crowded");
    };
  }

  get isOpen() {
    return this.#state === "open";
  }

  open() {
    this.#newerTabs.clear();
    this.#tabs.postMessage(this.#tab);
    this.#connect();
  }

  enter(code) {
    [localStorage.code, this.#entering] = [code.replace(/[\s-]/g, "").toUpperCase(), true];
    this.open();
  }

  // As a TV does, with no seat.
  watch(watching) {
    localStorage.watching = watching ? "yes" : "";
    this.open();
  }

  // For when the stream works and requests don't.
  reconnect() {
    if (this.isOpen) this.#lose("lost");
  }

  // In order, and at most once. Nothing is queued while out of touch, since a tap would arrive stale.
  send(message) {
    if (!this.isOpen) return false;
    if (this.#waiting.push({ number: ++this.#number, body: JSON.stringify(message) }) === 1) this.#sendAll(this.#waiting);
    return true;
  }

  // The status of the answer, or 0 if none came.
  async request(path, body) {
    const visit = this.#visit, limit = new AbortController(), timer = setTimeout(() => limit.abort(), ANSWER_MS);
    const status = await this.fetch(path, body, limit.signal).then(({ status }) => status, () => 0);
    clearTimeout(timer);
    if (status === VISIT_OVER && visit === this.#visit) this.reconnect();
    return status;
  }

  async #sendAll(waiting) {
    while (waiting.length) {
      const { number, body } = waiting[0], attempt = () => this.request(`/message?number=${number}`, body);
      const status = (await attempt()) || (waiting === this.#waiting && (await attempt()));
      const replaced = waiting !== this.#waiting; // The link has closed meanwhile, and the rest are dropped.
      if (status !== TAKEN || (replaced && waiting.length > 1)) this.#events.onUnsent();
      if (replaced) return;
      if (!status) return this.reconnect();
      waiting.shift();
    }
  }

  fetch(path, body, signal) {
    // Under the page's own referrer policy, some browsers would give their Origin as "null".
    return fetch(path, { method: "POST", body, signal, headers: { Visit: this.#visit }, referrerPolicy: "same-origin" });
  }

  async #connect() {
    this.#close("opening");
    const { signal } = (this.#stream = new AbortController());
    let why = "lost";
    this.#expectNews();
    try {
      const hello = { key: this.#key, code: localStorage.code ?? "", watching: Boolean(localStorage.watching) };
      const response = await this.fetch("/live", JSON.stringify(hello), signal);
      if (response.status === GUESSING) why = "guessing";
      if (response.status === NO_SEAT) {
        why = this.#entering ? "wrong" : "dismissed";
        localStorage.removeItem("code"); // Each try of a wrong one counts against the whole table.
      }
      this.#entering &&= why === "guessing";
      if (response.ok) {
        for await (const news of eventsIn(response.body)) {
          if (signal.aborted) return;
          if (news.dismissed) why = "dismissed";
          else this.#take(news);
        }
      }
    } catch {
      // However the stream failed, the remedy is the same.
    }
    if (!signal.aborted) this.#lose(why);
  }

  #take(news) {
    this.#expectNews();
    if (news.visit) [this.#visit, this.#state] = [news.visit, "open"];
    if (news.beat) this.request("/alive");
    try {
      this.#events.onNews(news);
    } catch (error) {
      reportError(error); // A fault in drawing is no reason to drop the link.
    }
  }

  #expectNews() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lose("lost"), SILENCE_MS);
  }

  #lose(why) {
    this.#close(why);
    if (why in RETRY_MS) this.#timer = setTimeout(() => this.#connect(), RETRY_MS[why]);
    this.#events.onLost(why);
  }

  #close(state) {
    clearTimeout(this.#timer);
    this.#stream?.abort();
    this.#state = state;
    this.#waiting = [];
  }
}

function newKey() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(16).padStart(8, "0")).join("");
}

async function* eventsIn(body) {
  const reader = body.getReader(), decoder = new TextDecoder();
  let rest = "";
  for (let part; !(part = await reader.read()).done; ) {
    const events = (rest + decoder.decode(part.value, { stream: true })).split("\n\n");
    rest = events.pop();
    for (const event of events) yield JSON.parse(event.slice("data: ".length));
  }
}
