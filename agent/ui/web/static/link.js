// The socket to the table. Each time it opens, the whole page is sent afresh, so a phone that slept catches up.

const NO_SEAT = 4401;
const RETRY_MS = 1000;

export function link(onNews, onLost) {
  // The key leaves the address bar, where the whole room could read it, but outlasts a reload.
  const key = location.hash.slice(1) || sessionStorage.key_ || localStorage.seat || "";
  sessionStorage.key_ = key;
  history.replaceState(null, "", "/");
  addEventListener("hashchange", () => location.reload());
  let socket, retry;

  function open() {
    clearTimeout(retry);
    if (socket) {
      socket.onclose = socket.onmessage = null;
      socket.close();
    }
    socket = new WebSocket(`ws://${location.host}/live`);
    socket.onopen = ({ target }) => target.send(JSON.stringify({ key }));
    socket.onmessage = ({ data }) => {
      const news = JSON.parse(data);
      if (news.page === "phone") localStorage.seat = key;
      onNews(news);
    };
    socket.onclose = ({ code }) => {
      onLost(code === NO_SEAT);
      if (code !== NO_SEAT) retry = setTimeout(open, RETRY_MS);
    };
  }

  // After a sleep the old socket may look open and be dead.
  document.addEventListener("visibilitychange", () => document.hidden || open());
  addEventListener("online", open);
  open();

  // Nothing is queued: a tap made while cut off would arrive stale.
  return (message) => socket.readyState === WebSocket.OPEN && (socket.send(JSON.stringify(message)), true);
}
