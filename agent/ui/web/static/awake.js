// Keeps the screen on, since a phone that locks may stop its microphone. The browser lets go whenever the page is hidden.

let wanted = false, lock, asking = false;

export function keepAwake(on) {
  wanted = on;
  update();
}

async function update() {
  if (asking) return;
  if (wanted && !document.hidden && (!lock || lock.released)) {
    asking = true;
    lock = await navigator.wakeLock?.request("screen").catch(() => {}); // A phone that is saving power may refuse.
    asking = false;
  }
  if (!wanted) {
    lock?.release();
    lock = undefined;
  }
}

document.addEventListener("visibilitychange", update);
document.addEventListener("click", update); // Safari may grant it only during a tap.
