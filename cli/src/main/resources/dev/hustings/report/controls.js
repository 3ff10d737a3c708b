// The buttons, the scrubber and the keys.

function wireControls(player, marks, zoomBy) {
  const move = frames => player.seek(player.frame + frames);
  const markedFrames = () => marks.map(mark => player.reel.frameAt(mark.step));
  const chooseNext = way => {
    const count = player.reel.network.nodes.length;
    player.choose(((player.chosen ?? (way > 0 ? -1 : 0)) + way + count) % count);
  };
  const keys = new Map(
    Object.entries({
      " ": () => player.toggle(),
      arrowleft: event => move(event.shiftKey ? -10 : -1),
      arrowright: event => move(event.shiftKey ? 10 : 1),
      home: () => player.seek(0),
      end: () => player.seek(player.reel.last),
      "[": () => player.seek(markedFrames().findLast(frame => frame < player.frame) ?? 0),
      "]": () => player.seek(markedFrames().find(frame => frame > player.frame) ?? player.reel.last),
      j: () => chooseNext(1),
      k: () => chooseNext(-1),
      escape: () => player.choose(undefined),
      "+": () => zoomBy(2),
      "=": () => zoomBy(2),
      "-": () => zoomBy(0.5),
    }),
  );
  const buttons = {
    first: "home",
    back: "arrowleft",
    play: " ",
    forward: "arrowright",
    last: "end",
    "zoom-in": "+",
    "zoom-out": "-",
  };
  Object.entries(buttons).forEach(([id, key]) => d3.select(`#${id}`).on("click", keys.get(key)));
  d3.select(document).on("keydown", event => {
    const action = keys.get(event.key.toLowerCase());
    // Some keyboards need AltGr for brackets, and report it as Ctrl with Alt.
    const browsers = event.metaKey || ((event.ctrlKey || event.altKey) && !"[]".includes(event.key));
    // A list keeps the keys that open and close it, and is moved through with ↑ and ↓.
    const lists = event.target.matches("select, summary") && [" ", "Escape"].includes(event.key);
    if (action && !browsers && !lists) {
      event.preventDefault();
      action(event);
    }
  });
  d3.select("#scrubber").on("input", ({ target }) => player.seek(target.valueAsNumber));
  d3.select("#speed").on("change", ({ target }) => (player.speed = Number(target.value)));
  player.on("playing.controls", () => d3.select("#play").text(player.playing ? "Pause" : "Play"));
}

function showTrack(player, marks, steps) {
  const { reel } = player;
  const ticks = marks
    .filter(mark => mark.step <= reel.stepAt(reel.last))
    .map(mark => ({
      kind: mark.kind,
      left: `${((100 * reel.frameAt(mark.step)) / Math.max(1, reel.last)).toFixed(1)}%`,
    }));
  emptied("#ticks")
    .selectAll("i")
    .data(ticks)
    .join("i")
    .attr("class", tick => tick.kind)
    .style("left", tick => tick.left);
  const scrubber = d3.select("#scrubber").attr("max", reel.last);
  const timeAt = frame => (reel.microsAt(reel.last) > 0 ? ` · ${duration(reel.microsAt(frame))}` : "");
  const whereAt = frame => `step ${grouped(reel.stepAt(frame))} of ${grouped(steps)}${timeAt(frame)}`;
  // A steady width keeps the scrubber still under the pointer.
  const clock = d3.select("#clock").style("width", `${whereAt(reel.last).length}ch`);
  player.on("frame.controls", () => {
    scrubber.property("value", player.frame).attr("aria-valuetext", whereAt(player.frame));
    clock.text(whereAt(player.frame));
  });
}

function showFieldChooser(reel, colours, repaint) {
  d3.select("#colouring").attr("hidden", colours.fields.size === 0 || reel.banded ? "" : null);
  emptied("#field")
    .on("change", ({ target }) => {
      colours.fillBy(target.value);
      repaint();
    })
    .selectAll("option")
    .data(colours.fields.keys())
    .join("option")
    .property("selected", field => field === colours.field)
    .text(field => field);
}
