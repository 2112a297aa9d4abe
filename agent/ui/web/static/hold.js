// A button that is held down, by a finger or a key. Returns a function that lets go of it.

export function holdButton(button, onChange) {
  const held = () => button.ariaPressed === "true";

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
  button.addEventListener("pointerdown", ({ pointerId }) => {
    button.setPointerCapture(pointerId);
    set(true);
  });
  for (const name of ["pointerup", "pointercancel", "blur"]) button.addEventListener(name, () => set(false));
  button.addEventListener("keydown", key(true));
  button.addEventListener("keyup", key(false));
  // A screen reader or a switch can only click, so for those it is a toggle.
  button.addEventListener("click", ({ detail }) => detail || set(!held()));
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  document.addEventListener("visibilitychange", () => set(false));
  return () => set(false);
}
