// The frame of the space-time diagram: a lane for each processor, steps from left to right, marks, zoom and cursor.

const STEPS_IN_VIEW_AT_FIRST = 700;
const PLOT = { top: 20, right: 14, bottom: 22 };

class SpaceTimeView {
  constructor(player, colours, marks) {
    Object.assign(this, { player, colours, marks, reel: player.reel });
    const { nodes } = this.reel.network;
    const names = nodes.map(node =>
      this.reel.banded ? /^\D+[\d,]+/.exec(node.name)[0].replace("s ", " ") : shortened(shortName(node), 16),
    );
    this.left = 14 + 6.5 * d3.max(names, name => name.length);
    this.right = emptied("#spacetime").node().getBoundingClientRect().width - PLOT.right;
    this.bottom = PLOT.top + Math.max(130, Math.min(nodes.length * 26, nodes.length > 24 ? 340 : 240));
    this.svg = d3.select("#spacetime").attr("height", this.bottom + PLOT.bottom);
    this.lanes = d3.scaleBand(d3.range(nodes.length), [PLOT.top, this.bottom]);
    this.y = lane => this.lanes(lane) + this.lanes.step() / 2;
    this.steps = Math.max(1, this.reel.stepAt(this.reel.last));
    this.whole = d3.scaleLinear([0, this.steps], [this.left + 8, this.right - 12]);
    this.drawFrame(names);
    this.enableZoom();
    player.on("frame.spacetime", () => this.follow());
    player.on("motion.spacetime", () => this.moveCursor());
  }

  drawFrame(names) {
    const { svg, left, right, bottom, lanes } = this;
    const every = (this.reel.banded && this.reel.network.side) || Math.ceil(15 / lanes.step());
    svg
      .append("g")
      .selectAll("text")
      .data(d3.range(0, names.length, every))
      .join("text")
      .attr("class", "lane")
      .attr("x", left - 6)
      .attr("y", this.y)
      .text(lane => names[lane]);
    this.axis = svg.append("g").attr("transform", `translate(0,${bottom})`);
    svg
      .append("clipPath")
      .attr("id", "plot")
      .append("rect")
      .attr("x", left)
      .attr("width", Math.max(0, right - left))
      .attr("height", bottom);
    const plot = svg.append("g").attr("clip-path", "url(#plot)");
    this.chosen = plot
      .append("rect")
      .attr("class", "chosen-lane")
      .attr("width", "100%")
      .attr("height", Math.max(2, lanes.step()));
    this.content = plot.append("g").attr("class", "content");
    this.future = plot.append("rect").attr("class", "future").attr("width", "100%").attr("height", bottom);
    this.marked = plot.append("g");
    this.cursor = plot
      .append("line")
      .attr("class", "cursor")
      .attr("y1", PLOT.top - 4)
      .attr("y2", bottom);
    svg.on("click", event => {
      const [x, y] = d3.pointer(event);
      this.player.choose(Math.max(0, Math.min(names.length - 1, Math.floor((y - PLOT.top) / lanes.step()))));
      this.player.seek(x < left ? this.player.frame : this.reel.frameAt(Math.round(this.x.invert(x))));
    });
  }

  enableZoom() {
    const extent = this.whole.range().map(x => [x, 0]);
    const detailed = this.reel instanceof Film;
    this.zoom = d3
      .zoom()
      .extent(extent)
      .translateExtent(extent)
      .scaleExtent([1, detailed ? Math.max(1, this.steps / 12) : 8])
      // The wheel alone still scrolls the page.
      .filter(event => (event.type === "wheel" ? event.ctrlKey || event.metaKey : !event.button))
      .on("zoom", ({ transform }) => {
        this.x = transform.rescaleX(this.whole);
        this.redraw();
      });
    // With many lanes, it is the shape of the whole that can be read, and not single messages.
    const close = detailed && this.reel.network.nodes.length <= MOST_NAMED && this.steps > 2 * STEPS_IN_VIEW_AT_FIRST;
    const scale = close ? this.steps / STEPS_IN_VIEW_AT_FIRST : 1;
    this.svg
      .call(this.zoom)
      .call(this.zoom.transform, d3.zoomIdentity.translate(this.whole(0) * (1 - scale), 0).scale(scale));
  }

  zoomBy(factor) {
    this.svg.call(this.zoom.scaleBy, factor, [Math.max(this.left, Math.min(this.x(this.player.step), this.right)), 0]);
  }

  follow() {
    const { step, chosen } = this.player;
    if (this.x(step) < this.left || this.x(step) > this.right) {
      this.svg.call(this.zoom.translateTo, this.whole(step), 0, [this.left + (this.right - this.left) / 4, 0]);
    }
    this.chosen.attr("display", chosen === undefined ? "none" : null).attr("y", this.lanes(chosen));
  }

  moveCursor() {
    const x = this.x(this.reel instanceof Film ? this.player.time : this.player.step);
    this.cursor.attr("x1", x).attr("x2", x);
    this.future.attr("x", Math.max(0, x + 5)).attr("display", this.player.time > 0 ? null : "none");
  }

  redraw() {
    const { x, y, left, right } = this;
    const view = { x, y, from: x.invert(left), to: x.invert(right), laneHeight: this.lanes.step() };
    this.axis.call(
      d3
        .axisBottom(x)
        .tickValues(x.ticks((right - left) / 90).filter(step => Number.isInteger(step) && step >= 0))
        .tickFormat(grouped),
    );
    this.content.node().replaceChildren();
    (this.reel instanceof Film ? drawSteps : drawHeat)(this.content, this.reel, this.colours, view);
    this.drawMarks(view);
    this.moveCursor();
  }

  drawMarks({ x, y, from, to, laneHeight }) {
    this.marked.node().replaceChildren();
    const visible = this.marks.filter(mark => mark.step >= from && mark.step <= Math.min(to, this.steps));
    const onLane = mark => mark.position !== undefined && !this.reel.banded;
    const square = d3.symbol(d3.symbolSquare, Math.max(16, Math.min(90, laneHeight * 5)))();
    this.marked
      .selectAll("path")
      .data(visible.filter(mark => mark.kind === "view"))
      .join("path")
      .attr("class", "view")
      .attr("d", square)
      .attr("transform", mark => `translate(${x(mark.step)},${onLane(mark) ? y(mark.position) : PLOT.top})`)
      .append("title")
      .text(mark => mark.text);
    // Marks that fall on one pixel share a line.
    const lines = d3
      .groups(
        visible.filter(mark => mark.kind !== "view"),
        mark => `${mark.kind} ${Math.round(x(mark.step))}`,
      )
      .map(([, same]) => same);
    const breach = lines.find(([mark]) => mark.kind === "breach")?.[0];
    lines.forEach((same, at) => {
      const [mark] = same;
      const text = same.map(each => each.text).join("; ");
      const group = this.marked
        .append("g")
        .attr("class", `mark ${mark.kind}`)
        .attr("transform", `translate(${x(mark.step)},0)`);
      group.append("line").attr("y1", 3).attr("y2", this.bottom);
      group.append("title").text(text);
      if (mark === breach) {
        group.append("text").attr("x", -5).attr("y", 12).attr("text-anchor", "end").text(shortened(text, 30));
        if (onLane(mark)) {
          group.append("circle").attr("cy", y(mark.position)).attr("r", 8);
        }
        return;
      }
      const next = lines[at + 1]?.[0];
      const room = ((next ? x(next.step) - (next === breach ? 170 : 0) : this.right) - x(mark.step) - 8) / 5.8;
      group
        .append("text")
        .attr("x", 5)
        .attr("y", 12)
        .text(room >= 5 ? shortened(text, Math.floor(room)) : "");
    });
  }
}
