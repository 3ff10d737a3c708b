// The network at the current frame: links and their faults, processors and their modes, and messages in flight.

const MOST_FLIGHTS_DRAWN = 1500;
const MOST_NAMED = 64;
const cross = size => `M${-size},${-size}L${size},${size}M${-size},${size}L${size},${-size}`;

class NetworkView {
  constructor(player, colours, { linkChanges, breach }) {
    Object.assign(this, { player, colours, breach, reel: player.reel });
    this.linkChanges = this.reel.banded ? [] : linkChanges;
    const { nodes, links } = this.reel.network;
    const { width, height } = emptied("#network").node().getBoundingClientRect();
    const svg = d3
      .select("#network")
      .attr("viewBox", [-width / 2, -height / 2, width, height])
      .classed("dense", links.length > 3 * nodes.length && links.length > 40)
      .classed("crowded", nodes.length > 200);
    this.layout = layOut(this.reel.network, width, height);
    this.links = svg
      .append("g")
      .selectAll("path")
      .data(this.layout.routes)
      .join("path")
      .attr("d", route => route.path);
    this.breaks = svg.append("g");
    this.nodes = this.drawNodes(svg.append("g"));
    this.flights = svg.append("g");
    this.losses = svg.append("g");
    player.on("frame.network", () => this.showFrame());
    player.on("motion.network", () => this.moveFlights());
  }

  drawNodes(layer) {
    const { points, radius, beside } = this.layout;
    const few = points.length <= MOST_NAMED && !this.reel.banded;
    const nodes = layer
      .selectAll("g")
      .data(this.reel.network.nodes.map((node, at) => ({ ...node, at })))
      .join("g")
      .attr("class", "node")
      .attr("transform", node => `translate(${points[node.at]})`)
      .attr("role", "button")
      .attr("tabindex", few ? 0 : null)
      .on("click", (event, node) => this.player.choose(node.at))
      .on("keydown", (event, node) => event.key === "Enter" && this.player.choose(node.at));
    nodes.append("title").text(fullName);
    nodes
      .append("circle")
      .attr("class", "halo")
      .attr("r", radius * 1.3 + Math.min(3, radius));
    nodes.append("circle").attr("class", "body").attr("r", radius);
    nodes
      .append("circle")
      .attr("class", "standing")
      .attr("r", radius)
      .attr("pathLength", 1)
      .attr("stroke-width", Math.max(1.5, radius / 4.5));
    if (few) {
      nodes
        .append("text")
        .attr("class", "id")
        .style("font-size", `${Math.min(13, radius * 0.95)}px`)
        .text(node => (node.id.length <= 3 && radius >= 7 ? node.id : ""));
      nodes
        .append("text")
        .attr("class", "name")
        .attr("transform", node => `translate(${beside(node.at).map(share => share * (radius + 11))})`)
        .style("text-anchor", node =>
          node.label && Math.abs(beside(node.at)[0]) > 0.4 ? (beside(node.at)[0] > 0 ? "start" : "end") : null,
        )
        .text(node => shortened(shortName(node), 14));
    }
    nodes
      .append("path")
      .attr("class", "star")
      .attr("d", d3.symbol(d3.symbolStar, Math.max(50, radius * 6)))
      .attr("transform", `translate(${radius * 0.85},${-radius * 0.85})`);
    return nodes;
  }

  showFrame() {
    const {
      reel,
      colours,
      player: { frame, step, chosen },
    } = this;
    const looks = reel.network.nodes.map((node, at) => reel.lookOf(at, frame));
    const moment = reel.banded ? undefined : this.breach?.moment;
    this.nodes
      .classed("asleep", node => looks[node.at].state === "ASLEEP")
      .classed("crashed", node => looks[node.at].crashed)
      .classed("acting", node => node.at === reel.actorAt(frame))
      .classed("chosen", node => node.at === chosen)
      .classed("culprit", node => node.at === moment?.position && step >= moment.step);
    this.nodes
      .select(".body")
      .attr("fill", node =>
        reel.banded ? heatColour(reel.heatOf(node.at, frame)) : colours.modeOf(looks[node.at]).fill,
      );
    this.nodes
      .select(".standing")
      .attr("stroke", node => looks[node.at].standing && colours.ofStanding(looks[node.at].standing.text))
      .attr("stroke-dasharray", node => (reel.banded ? [looks[node.at].total.settled / reel.sizes[node.at], 1] : null));
    this.nodes
      .select(".star")
      .attr("display", node => (looks[node.at].standing?.leads && !reel.banded ? null : "none"));
    const conditions = this.showLinks(step);
    const inFlight = this.showFlights(frame);
    showNetworkLegend(reel, colours, { looks, conditions, inFlight });
  }

  showLinks(step) {
    const { routes, points } = this.layout;
    const conditions = routes.map(() => "healthy");
    this.linkChanges
      .filter(([since]) => since <= step)
      .forEach(([, link, condition]) => (conditions[link] = condition));
    this.links.attr("class", (route, link) => `link ${conditions[link]}`);
    const spots = this.reel.banded
      ? points.filter((point, band) => this.reel.deadLinks[band] > 0)
      : routes
          .filter((route, link) => ["dead", "cut"].includes(conditions[link]))
          .flatMap(route => (route.breaks ?? [0.5]).map(route.at));
    this.breaks
      .raise()
      .selectAll("path")
      .data(spots)
      .join("path")
      .attr("class", "break")
      .attr("d", cross(4))
      .attr("transform", spot => `translate(${spot})`);
    return conditions;
  }

  showFlights(frame) {
    const flights = this.reel.flightsAt(frame);
    const size = Math.max(4.5, Math.min(7.5, this.layout.radius * 0.6));
    const dart = `M${size},0L${-size},${size * 0.8}L${-size * 0.5},0L${-size},${-size * 0.8}Z`;
    this.flights
      .selectAll("path")
      .data(flights.slice(-MOST_FLIGHTS_DRAWN), message => message.key)
      .join(enter =>
        enter
          .append("path")
          .attr("class", "flight")
          .attr("d", dart)
          .attr("fill", message => this.colours.ofType(message.type))
          .call(path => path.append("title").text(message => message.arrivesAs)),
      );
    const dropped = this.reel.steps?.[frame - 1]?.sends.filter(send => send.copies < 1) ?? [];
    this.losses
      .selectAll("path")
      .data(dropped)
      .join("path")
      .attr("class", "lost")
      .attr("d", dart)
      .attr("transform", send => this.placeOf(send, 0.3));
    return flights.length;
  }

  /** A message moves evenly from the step that sends it to the step that takes it. */
  moveFlights() {
    this.flights.selectAll("path").attr("transform", message => {
      const arrives = Math.min(message.arrives, 2 * this.reel.last - message.sent + 2);
      return this.placeOf(message, (this.player.time - message.sent + 0.5) / (arrives - message.sent + 0.5));
    });
  }

  placeOf({ from, to, link }, progress) {
    const { routes, points, radius } = this.layout;
    const route = routes[link] ?? straight(points[from], points[to]);
    const at = t => route.at(link < 0 || this.reel.network.links[link][0] === from ? t : 1 - t);
    const length = 100 * Math.hypot(...at(0.01).map((value, axis) => value - at(0)[axis]));
    const covered = Math.min(0.35, (radius + 5) / length);
    const share = covered + (1 - 2 * covered) * progress;
    // A link that wraps around jumps at its middle, so no heading is taken across that.
    const here = share < 0.49 ? share : Math.max(share, 0.501);
    const [[x, y], [nextX, nextY]] = [at(here), at(here + 0.005)];
    // Messages keep to the right, so that the two directions of a link do not collide.
    return `translate(${x},${y})rotate(${(Math.atan2(nextY - y, nextX - x) * 180) / Math.PI})translate(0,${Math.min(4, radius / 2)})`;
  }
}
