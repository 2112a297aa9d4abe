// The link to the table: a stream of events down, and POSTs up. Safari's WebSockets hang after a sleep, and refuse a
// certificate that its pages accept. Each time the stream opens the whole page is sent afresh, so a phone catches up.

const TAKEN = 204, NO_SEAT = 401, VISIT_OVER = 410;
const RETRY_MS = 1000;
const SILENCE_MS = 7000; // The server sends something every two seconds.
const ANSWER_MS = 4000;
const MOST_TABS = 4; // A browser makes six connections to one host. Each tab's stream keeps one, and POSTs need the rest.

export class Link {
  #key; #events; #stream; #timer;
  #visit = ""; #state = "lost"; // or "opening", "open", "crowded" or "dismissed"
  #waiting = []; #number = 0;
  #tabs = new BroadcastChannel("tabs"); #tab = Math.random(); #newerTabs = new Set();

  constructor(events) {
    this.#events = events;
    // The key leaves the address bar, where the whole room could read it, but outlasts a reload.
    this.#key = sessionStorage.key_ = location.hash.slice(1) || sessionStorage.key_ || localStorage.seat || "";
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
    const status = await this.#post(path, body, limit.signal).then(({ status }) => status, () => 0);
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

  #post(path, body, signal) {
    // Under the page's own referrer policy, some browsers would give their Origin as "null".
    return fetch(path, { method: "POST", body, signal, headers: { Visit: this.#visit }, referrerPolicy: "same-origin" });
  }

  async #connect() {
    this.#close("opening");
    const { signal } = (this.#stream = new AbortController());
    let why = "lost";
    this.#expectNews();
    try {
      const response = await this.#post("/live", JSON.stringify({ key: this.#key }), signal);
      if (response.status === NO_SEAT) why = "dismissed";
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
    if (news.page === "phone") localStorage.seat = this.#key;
    if (news.beat) this.request("/alive");
    this.#events.onNews(news);
  }

  #expectNews() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lose("lost"), SILENCE_MS);
  }

  #lose(why) {
    this.#close(why);
    if (why === "lost") this.#timer = setTimeout(() => this.#connect(), RETRY_MS);
    this.#events.onLost(why);
  }

  #close(state) {
    clearTimeout(this.#timer);
    this.#stream?.abort();
    this.#state = state;
    this.#waiting = [];
  }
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
