// What the space-time diagram holds. Shapes that look alike share one path, so that many thousands stay quick to draw.

const HEAT_LEVELS = 12;

function addPath(layer, kind, shapes) {
  return layer.append("path").attr("class", kind).attr("d", shapes.join(""));
}

function crossAt(x, y, size) {
  return `M${x - size},${y - size}l${2 * size},${2 * size}m0,${-2 * size}l${-2 * size},${2 * size}`;
}

function diamondAt(x, y, size) {
  return `M${x},${y - size}l${size},${size}l${-size},${size}l${-size},${-size}z`;
}

function drawSteps(layer, film, colours, view) {
  const { x, y, from, to, laneHeight } = view;
  const steps = film.steps.slice(Math.max(0, Math.floor(from) - 1), Math.ceil(to));
  const size = Math.max(1.2, Math.min(5, laneHeight / 3, 1.5 + (x(1) - x(0)) * 1.5));
  if (laneHeight >= 4) {
    addPath(
      layer,
      "lifeline",
      film.lives.map((life, lane) => `M${x(from)},${y(lane)}H${x(to)}`),
    );
  }
  drawPhases(layer, film, colours, view);
  drawMessages(layer, film, colours, view, size);
  addPath(
    layer,
    "dots",
    steps.map(step => `M${x(step.number)},${y(step.position)}h0`),
  ).attr("stroke-width", size * 0.8);
  const diamonds = (some, scale) => some.map(step => diamondAt(x(step.number), y(step.position), size * scale));
  addPath(
    layer,
    "outputs",
    diamonds(
      steps.filter(step => step.outputs.length > 0 && !step.settles),
      0.7,
    ),
  );
  d3.group(
    steps.filter(step => step.settles),
    step => colours.ofStanding(step.standing.text),
  ).forEach((some, colour) => addPath(layer, "settled", diamonds(some, 1.25)).attr("fill", colour));
}

/** Each processor's line takes the colour of its mode. */
function drawPhases(layer, film, colours, { x, y, from, to, laneHeight }) {
  const phases = film.lives.flatMap(life =>
    life
      .map((step, at) => ({ step, until: life[at + 1]?.number ?? to }))
      .filter(({ step, until }) => until >= from && step.number <= to),
  );
  d3.group(phases, ({ step }) => colours.modeOf(step).fill).forEach((some, fill) =>
    addPath(
      layer,
      "phase",
      some.map(({ step, until }) => `M${x(Math.max(from, step.number))},${y(step.position)}H${x(Math.min(to, until))}`),
    )
      .attr("stroke", fill)
      .attr("stroke-width", laneHeight < 4 ? laneHeight : Math.min(6, laneHeight * 0.45)),
  );
}

function drawMessages(layer, film, colours, { x, y, from, to, laneHeight }, size) {
  const visible = film.messages.filter(
    message => message.sent <= to && (message.dropped ? message.sent : message.arrives) >= from,
  );
  const start = message => `M${x(message.sent)},${y(message.from)}`;
  // On a ring, a message between the last lane and the first leaves by one edge and comes back by the other.
  const lanes = film.lives.length;
  const wraps = message =>
    film.network.layout === "ring" && lanes > 2 && Math.abs(message.to - message.from) === lanes - 1;
  const heading = message => Math.sign(message.to - message.from) * (wraps(message) ? -1 : 1);
  const toReceiver = message => {
    const [middle, beyond] = [x((message.sent + message.arrives) / 2), (heading(message) * laneHeight) / 2];
    const round = wraps(message) ? `L${middle},${y(message.from) + beyond}M${middle},${y(message.to) - beyond}` : "";
    return `${round}L${x(message.arrives)},${y(message.to)}`;
  };
  const toNowhere = message => `L${x(film.last) + 10},${y(message.from) + (heading(message) * laneHeight) / 2}`;
  const faintness = Math.max(0.25, Math.min(0.9, 25 / Math.sqrt(visible.length)));
  const carried = d3.groups(
    visible.filter(message => !message.dropped),
    message => message.type,
    message => message.arrives === Infinity,
  );
  for (const [type, groups] of d3.sort(carried, ([name]) => name !== "")) {
    // One that never arrives is dotted, and stops short of its receiver.
    groups.forEach(([underWay, some]) =>
      addPath(
        layer,
        "message",
        some.map(message => start(message) + (underWay ? toNowhere : toReceiver)(message)),
      )
        .attr("stroke", colours.ofType(type))
        .attr("stroke-opacity", type ? faintness : faintness / 2)
        .attr("stroke-dasharray", underWay ? "2 3" : null),
    );
  }
  const dropped = visible.filter(message => message.dropped);
  const lostAt = message => [x(message.sent) + 9, y(message.from) + (heading(message) * laneHeight) / 2];
  const wasted = visible.filter(message => message.wasted).map(message => [x(message.arrives), y(message.to)]);
  addPath(
    layer,
    "lost trail",
    dropped.map(message => `${start(message)}L${lostAt(message)}`),
  );
  addPath(
    layer,
    "lost crosses",
    [...dropped.map(lostAt), ...wasted].map(spot => crossAt(...spot, Math.max(2, size * 0.65))),
  );
}

function drawHeat(layer, overview, colours, { x, y, laneHeight }) {
  const cells = d3.cross(d3.range(1, overview.last + 1), d3.range(overview.sizes.length), (frame, band) => ({
    ...overview.lookOf(band, frame),
    level: Math.ceil(overview.heatOf(band, frame) * HEAT_LEVELS),
    left: x(overview.stepAt(frame - 1)),
    right: x(overview.stepAt(frame)),
    y: y(band),
  }));
  const height = laneHeight > 10 ? laneHeight - 2 : laneHeight;
  d3.group(
    cells.filter(cell => cell.level > 0),
    cell => (cell.crashed ? CRASHED_FILL : heatColour(cell.level / HEAT_LEVELS)),
  ).forEach((some, fill) =>
    addPath(
      layer,
      "heat",
      some.map(cell => `M${cell.left},${cell.y - height / 2}H${cell.right}v${height}H${cell.left}z`),
    )
      .attr("fill", fill)
      .attr("shape-rendering", "crispEdges"),
  );
  const middle = cell => (cell.left + cell.right) / 2;
  d3.group(
    cells.filter(cell => cell.slice.settled > 0 && cell.standing),
    cell => colours.ofStanding(cell.standing.text),
  ).forEach((some, colour) =>
    addPath(
      layer,
      "settled",
      some.map(cell => diamondAt(middle(cell), cell.y, 3.5)),
    ).attr("fill", colour),
  );
  addPath(
    layer,
    "lost crosses",
    cells.filter(cell => cell.slice.lost > 0).map(cell => crossAt(middle(cell), cell.y, 2.5)),
  );
}
