// A modal dialog would put the X-card out of reach. These leave the header alone, and close if the focus goes behind.

const $ = (id) => document.getElementById(id);

export function openDialog(dialog) {
  closeDialogs();
  const below = Math.max(0, $("table").querySelector("header").getBoundingClientRect().bottom);
  document.documentElement.style.setProperty("--header", `${below}px`);
  dialog.show();
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
}

// The server draws the menu, or the form that rewords a line, only while it is told that one is open.
export function watchMenu(tell) {
  let showing = null;
  $("menu").addEventListener("close", () => $("menu").open || tell((showing = null)));
  return {
    open(panel) {
      if ($("menu").open && panel === showing) return closeDialogs();
      const drawers = panel === "menu" ? [...document.querySelectorAll(".phone #more > button")] : [];
      $("drawers").replaceChildren(...drawers.map((each) => Object.assign(each.cloneNode(true), { id: `${each.id}-too` })));
      $("menu-title").textContent = panel === "menu" ? "Menu" : "Fix this line";
      $("menu").classList.toggle("rewording", panel !== "menu");
      openDialog($("menu"));
      $("menu").querySelector(".contents").scrollTop = 0;
      tell((showing = panel));
    },
    again: () => showing === null || tell(showing),
  };
}

document.addEventListener("keydown", ({ key }) => key === "Escape" && closeDialogs());
document.addEventListener("focusin", ({ target }) => target.closest("dialog, header") || closeDialogs());
