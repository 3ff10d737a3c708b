// Places a network's nodes, and routes its links. A route has a path, and gives the point at a share of its length.

function layOut(network, width, height) {
  const place = { grid: onGrid, force: byForce, served: aroundServers }[network.layout] ?? onCircle;
  return place(network, width, height);
}

function straight([x0, y0], [x1, y1]) {
  return { path: `M${x0},${y0}L${x1},${y1}`, at: t => [x0 + (x1 - x0) * t, y0 + (y1 - y0) * t] };
}

function curved(from, via, to) {
  const [first, second] = [straight(from, via), straight(via, to)];
  return { path: `M${from}Q${via} ${to}`, at: t => straight(first.at(t), second.at(t)).at(t) };
}

function radiusFor(spacing) {
  return Math.max(3.5, Math.min(17, spacing * 0.27));
}

function onCircle({ layout, nodes, links }, width, height) {
  const count = nodes.length;
  const reach = Math.min(width, height) / 2 - (count > 64 ? 14 : 36);
  const angleOf = position => (2 * Math.PI * position) / count;
  const pointAt = position => d3.pointRadial(angleOf(position), reach);
  const points = nodes.map((node, position) => pointAt(position));
  const along = (from, way) => ({
    path:
      `M${points[from]}` +
      [0.5, 1].map(t => `A${reach},${reach} 0 0 ${way > 0 ? 1 : 0} ${pointAt(from + way * t)}`).join(""),
    at: t => pointAt(from + way * t),
  });
  const route = ([from, to]) => {
    const ahead = (to - from + count) % count;
    if (layout === "complete") {
      return straight(points[from], points[to]);
    } else if (ahead <= 1 || ahead === count - 1) {
      return along(from, ahead <= 1 ? 1 : -1);
    }
    // Short chords bend inwards, to keep clear of the ring.
    const middle = straight(points[from], points[to]).at(0.5);
    return curved(
      points[from],
      middle.map(value => value * 0.72),
      points[to],
    );
  };
  return {
    points,
    routes: links.map(route),
    radius: radiusFor((2 * Math.PI * reach) / count),
    beside: position => d3.pointRadial(angleOf(position), 1),
  };
}

/** Processors stand in a circle, with their servers in a smaller one. */
function aroundServers({ servers, nodes, links }, width, height) {
  const count = nodes.length - servers;
  const reach = Math.min(width, height) / 2 - 36;
  const angleOf = at => 2 * Math.PI * (at < count ? at / count : (at - count + 0.25) / servers);
  const points = nodes.map((node, at) =>
    d3.pointRadial(angleOf(at), at < count ? reach : servers > 1 ? reach / 2.6 : 0),
  );
  return {
    points,
    routes: links.map(([from, to]) => straight(points[from], points[to])),
    radius: radiusFor(2 * Math.PI * Math.min(reach / count, reach / 2.6 / servers)),
    beside: at => (at < count ? d3.pointRadial(angleOf(at), 1) : [0, 1]),
  };
}

function onGrid({ side, nodes, links }, width, height) {
  const spacing = Math.min(width, height) / (side + 0.2);
  const points = nodes.map((node, position) =>
    [position % side, Math.floor(position / side)].map(index => (index - (side - 1) / 2) * spacing),
  );
  // A link that wraps around leaves by one edge and comes back by the other.
  const wrapping = (from, to) => {
    const outward = Math.floor(from / side) === Math.floor(to / side) ? [0.56, 0] : [0, 0.56];
    const beyond = (position, sign) => points[position].map((value, axis) => value + sign * outward[axis] * spacing);
    const [leaving, entering] = [straight(points[from], beyond(from, 1)), straight(beyond(to, -1), points[to])];
    return {
      path: leaving.path + entering.path,
      at: t => (t < 0.5 ? leaving.at(2 * t) : entering.at(2 * t - 1)),
      breaks: [0.42, 0.58],
    };
  };
  return {
    points,
    routes: links.map(([from, to]) => (to > from ? straight(points[from], points[to]) : wrapping(from, to))),
    radius: radiusFor(spacing * 0.9),
    beside: () => [0.72, 0.72],
  };
}

function byForce({ nodes, links }, width, height) {
  const bodies = nodes.map(() => ({}));
  d3.forceSimulation(bodies)
    .force("link", d3.forceLink(links.map(([source, target]) => ({ source, target }))).distance(40))
    .force("charge", d3.forceManyBody().strength(-160))
    .force("x", d3.forceX().strength(0.02))
    .force("y", d3.forceY().strength(0.03))
    .stop()
    .tick(nodes.length > 300 ? 120 : 300);
  const margin = nodes.length > 64 ? 14 : 42;
  const fit = (axis, room) =>
    d3.scaleLinear(
      d3.extent(bodies, body => body[axis]),
      [margin - room / 2, room / 2 - margin],
    );
  const [x, y] = [fit("x", width), fit("y", height)];
  const points = bodies.map(body => [x(body.x), y(body.y)]);
  return {
    points,
    routes: links.map(([from, to]) => straight(points[from], points[to])),
    radius: radiusFor(0.6 * Math.sqrt((width * height) / nodes.length)),
    beside: () => [0, 1],
  };
}
