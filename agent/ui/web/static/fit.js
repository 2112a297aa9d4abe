// Nobody scrolls a TV, so whatever would overflow the board is made smaller.

const WHOLE_SCREEN = matchMedia("(min-width: 60rem) and (min-height: 32rem)");
const SMALLEST = 0.5, STEP = 0.05;
const $ = (id) => document.getElementById(id);

export function fitBoard() {
  const fitting = WHOLE_SCREEN.matches && document.querySelector(".board") && !$("table").hidden;
  const offers = $("offers"), bottom = (id) => $(id).getBoundingClientRect().bottom;
  shrink(offers, () => fitting && !offers.querySelector(".form") && offers.scrollHeight > offers.clientHeight + 1);
  // By its own box, since the scrolling height counts whatever is still flying in.
  shrink($("frame"), () => fitting && bottom("scene") > bottom("frame") + 1);
}

function shrink(box, overflows) {
  let fit = 1;
  box.style.setProperty("--fit", fit);
  while (fit > SMALLEST && overflows()) box.style.setProperty("--fit", (fit -= STEP).toFixed(2));
}

addEventListener("resize", fitBoard);
document.fonts.addEventListener("loadingdone", fitBoard);
