// Runs in the page.

/** The controls whose centre, once scrolled to, belongs to something else; and how many were tried. */
export function coveredControls() {
  const scope = document.querySelector("dialog[open]") ?? document;
  const covered = [];
  let tried = 0;
  for (const control of scope.querySelectorAll(
    "a[href], button, input, select, textarea, summary, [role=option]",
  )) {
    const { visibility, opacity } = getComputedStyle(control);
    const isFolded =
      control.closest("details:not([open])") && !control.matches("summary");
    const isUnseen =
      visibility === "hidden" || (opacity === "0" && control.type !== "file");
    const chips = control.closest(".chips")?.getBoundingClientRect();
    const hasNoRoom =
      chips && control.getBoundingClientRect().top >= chips.bottom - 1;
    if (!control.getClientRects().length || isFolded || isUnseen || hasNoRoom)
      continue;
    control.scrollIntoView({ block: "center", inline: "center" });
    const { left, top, width, height } = control.getClientRects()[0];
    const hit = document.elementFromPoint(left + width / 2, top + height / 2);
    tried++;
    if (!control.contains(hit))
      covered.push(
        `${control.outerHTML.slice(0, 120)} is under ${hit?.outerHTML.slice(0, 80)}`,
      );
  }
  return { covered, tried };
}
