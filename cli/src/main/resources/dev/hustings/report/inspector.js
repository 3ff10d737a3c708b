// The current step in words, and the state of one processor after it.

const MOST_LISTED = 30;

function showInspector(player, colours, marks) {
  const { reel } = player;
  const choices = [{ name: reel instanceof Film ? "follow the steps" : "the busiest" }, ...reel.network.nodes];
  const chooser = emptied("#chosen").on("change", ({ target }) =>
    player.choose(target.selectedIndex > 0 ? target.selectedIndex - 1 : undefined),
  );
  chooser
    .selectAll("option")
    .data(choices)
    .join("option")
    .text(node => shortened(fullName(node).replace(/^processor /, ""), 40));
  player.on("frame.inspector", () => {
    const { frame, chosen } = player;
    chooser.property("selectedIndex", chosen === undefined ? 0 : chosen + 1);
    const [step, processor] = [emptied("#step"), emptied("#processor")];
    if (reel instanceof Film) {
      tellStep(step, reel, frame, colours);
      tellProcessor(processor, reel, frame, chosen ?? reel.actorAt(frame) ?? 0, colours);
    } else {
      tellSlice(step, reel, frame);
      tellBand(
        processor,
        reel,
        frame,
        chosen ?? d3.maxIndex(reel.sizes, (size, band) => reel.lookOf(band, frame).slice.steps),
      );
    }
    listSome(
      step,
      marks.filter(mark => mark.step <= reel.stepAt(reel.last) && reel.frameAt(mark.step) === frame),
      (line, mark) => line.attr("class", mark.kind).text(mark.kind === "fault" ? `fault: ${mark.text}` : mark.text),
    );
  });
}

function listSome(panel, items, tell) {
  items.slice(0, MOST_LISTED).forEach(item => tell(panel.append("p"), item));
  if (items.length > MOST_LISTED) {
    panel
      .append("p")
      .attr("class", "hint")
      .text(`and ${grouped(items.length - MOST_LISTED)} more`);
  }
}

function say(line, before, value, after = "") {
  line.append("span").text(`${before} `);
  line.append("code").text(value);
  line.append("span").text(` ${after}`);
}

function tellStep(panel, film, frame, colours) {
  const step = film.steps[frame - 1];
  const nameOf = position => shortName(film.network.nodes[position]);
  d3.select("#step-title").text(step ? `Step ${grouped(frame)}` : "Before the first step");
  if (!step) {
    panel
      .append("p")
      .attr("class", "hint")
      .text("Press Play or →. In the network, a processor's id is inside it and its name is beside it.");
    return;
  }
  const peer = step.peer === undefined ? "" : nameOf(step.peer);
  const [verb, rest] = {
    start: ["starts"],
    receive: [step.crashed ? "is down, and loses" : "receives", `from ${peer}`],
    "send-failed": ["learns that", `did not reach ${peer}`],
    timer: ["times out on"],
    suspicions: ["suspects the ports"],
    input: ["is given"],
    crash: ["crashes"],
    restart: ["restarts"],
  }[step.cause];
  say(panel.append("p"), `${capitalised(fullName(film.network.nodes[step.position]))} ${verb}`, step.subject, rest);
  listSome(panel, step.choices, (line, choice) => say(line, "draws", choice));
  listSome(panel, step.outputs, (line, output) => say(line, "◆ outputs", output));
  const fateOf = send =>
    (["(fails)", "(lost)", ""][send.copies + 1] ?? "(twice)") +
    (send.arrivesAs === send.text ? "" : `(altered to ${send.arrivesAs})`);
  listSome(
    panel,
    d3.groups(step.sends, send => send.text),
    (line, [text, sends]) => {
      addSwatch(line, colours.ofType(sends[0].type));
      say(line, "sends", text, `to ${sends.map(send => `${nameOf(send.to)} ${fateOf(send)}`.trim()).join(", ")}`);
    },
  );
}

function tellProcessor(panel, film, frame, position, colours) {
  const look = film.lookOf(position, frame);
  panel.append("strong").text(capitalised(fullName(film.network.nodes[position])));
  panel
    .append("p")
    .attr("class", "hint")
    .text(
      [look.number > 0 ? `State since step ${grouped(look.number)}` : "Has taken no step yet", look.standing?.text]
        .filter(Boolean)
        .join(" · "),
    );
  tellState(panel, look.state, film.lookOf(position, look.number - 1).state);
  const inbound = film.flightsAt(frame).filter(message => message.to === position);
  panel.append("h3").text(`On its way here (${grouped(inbound.length)})`);
  listSome(panel, inbound, (line, message) => {
    addSwatch(line, colours.ofType(message.type));
    say(line, "", message.arrivesAs, `from ${shortName(film.network.nodes[message.from])}`);
  });
  const outputs = film.lives[position]
    .filter(step => step.number <= frame)
    .flatMap(step => step.outputs.map(text => [step.number, text]));
  panel.append("h3").text(`Outputs (${grouped(outputs.length)})`);
  listSome(panel, outputs.reverse(), (line, [number, text]) => say(line, "", text, `in step ${grouped(number)}`));
}

/** Fields that differ from the state before are highlighted. */
function tellState(panel, state, before) {
  const earlier = new Map(outline(parseValue(before)).map(line => [line.path, line.text]));
  const lines = panel
    .append("div")
    .attr("class", "state")
    .selectAll("code")
    .data(outline(parseValue(state)))
    .join("code")
    .classed("changed", line => !DORMANT.has(before) && earlier.get(line.path) !== line.text)
    .style("padding-left", line => `${1 + line.depth}em`);
  lines
    .append("span")
    .attr("class", "name")
    .text(line => line.name && `${line.name} `);
  lines
    .append("span")
    .attr("class", "value")
    .text(line => line.text);
}

function tellCounts(panel, countOf) {
  panel
    .append("p")
    .text(
      `${counted(countOf("steps"), "step")}, ${counted(countOf("sent"), "send")}, ${grouped(countOf("lost"))} lost or failed`,
    );
}

function tellSlice(panel, overview, frame) {
  const { bands, step } = overview.frames[frame];
  d3.select("#step-title").text(
    frame > 0 ? `Steps ${grouped(overview.stepAt(frame - 1) + 1)} to ${grouped(step)}` : "Before the first step",
  );
  tellCounts(panel, count => d3.sum(bands, band => band.slice[count]));
  panel.append("h3").text("So far");
  tellCounts(panel, count => d3.sum(bands, band => band.total[count]));
}

function tellBand(panel, overview, frame, band) {
  const { total, state, position, standing } = overview.lookOf(band, frame);
  panel.append("strong").text(capitalised(fullName(overview.network.nodes[band])));
  tellCounts(panel, count => total[count]);
  const facts = [
    `${grouped(total.inbound)} on the way here`,
    overview.banded && counted(overview.sizes[band], "processor"),
    overview.deadLinks[band] > 0 && counted(overview.deadLinks[band], "dead link"),
    total.down > 0 && `${grouped(total.down)} crashed`,
    standing && (overview.banded ? `${grouped(total.settled)} settled, the latest on ${standing.text}` : standing.text),
  ];
  panel.append("p").attr("class", "hint").text(facts.filter(Boolean).join(" · "));
  panel
    .append("h3")
    .text(overview.banded && position >= 0 ? `State of position ${grouped(position)}, the last to step` : "State");
  tellState(panel, state, state);
}
