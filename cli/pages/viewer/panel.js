// The viewer's side panel: the first divergence of two runs, the selected actor's cards, and the legends.

class Panel {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    const { divergence, first, last } = viewer.data;
    this.viewer = viewer;
    this.cards = el("div", { id: "selected" });
    this.element = el(
      "aside",
      { tabindex: "-1" },
      divergence && divergenceCard(viewer, divergence),
      this.cards,
      ...legends(divergence !== null),
    );
    this.cards.addEventListener("click", ({ target, clientX }) => {
      const box = target instanceof Element && target.closest(".history svg")?.getBoundingClientRect();
      if (box) viewer.jump(first + ((clientX - box.left) / box.width) * (last - first));
    });
  }

  /** The divergence stays in view above the cards if it leaves them room. */
  scrollToCards() {
    const top = this.cards.offsetTop - this.element.offsetTop;
    this.element.scrollTop = top > 0.6 * this.element.clientHeight ? top : 0;
  }

  update() {
    const { viewer } = this;
    const hint = "Click an actor for its card, or press ] for the next death. Drag to pan, and scroll to zoom.";
    if (viewer.selected < 0) updateChildren(this.cards, el("section", { class: "soft" }, hint));
    else updateChildren(this.cards, ...viewer.mapViews.map((mapView) => actorCard(viewer, mapView)));
  }
}
