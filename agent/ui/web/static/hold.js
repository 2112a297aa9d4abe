// A button that is held down, by a finger or a key. Returns a function that lets go of it.

const ANDROID = /android/i.test(navigator.userAgent);

// VoiceOver's pointer has no size, and TalkBack's is a mouse with no pressure. So has Safari's real mouse, and on some
// Androids a real finger has no size.
function isScreenReaders({ width, height, pointerType, pressure, buttons }) {
  return (!ANDROID && width < 1 && height < 1) || (pointerType === "mouse" && !pressure && (ANDROID || !buttons));
}

export function holdButton(button, onChange) {
  const held = () => button.ariaPressed === "true";
  let press = null; // of a real pointer, until its click

  function set(down) {
    if (held() === down || (down && button.disabled)) return;
    button.ariaPressed = String(down);
    onChange(down);
  }

  const key = (down) => (event) => {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    if (!event.repeat) set(down);
  };
  button.addEventListener("pointerdown", (event) => {
    press = isScreenReaders(event) ? null : { wasHeld: held() };
    if (!press) return;
    button.setPointerCapture(event.pointerId);
    set(true);
  });
  for (const name of ["pointerup", "pointercancel"]) button.addEventListener(name, () => press && set(false));
  button.addEventListener("blur", () => set(false));
  button.addEventListener("keydown", key(true));
  button.addEventListener("keyup", key(false));
  // A screen reader or a switch can only click, so for those it is a toggle. Some pass for a mouse until the click.
  button.addEventListener("click", ({ detail }) => {
    if (!press || !detail) set(!(press?.wasHeld ?? held()));
    press = null;
  });
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  document.addEventListener("visibilitychange", () => set(false));
  return () => set(false);
}
