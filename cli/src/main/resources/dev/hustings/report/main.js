// Reads the report's data, and puts the page together.

const report = JSON.parse(document.getElementById("data").textContent);
const types = Object.keys(report.messages.byType);
const film = report.film && new Film(report.film, types);
const overview = report.overview && new Overview(report.overview);
const reels = [overview, film].filter(Boolean);
const palettes = new Map(reels.map(reel => [reel, new Colours(types, reel)]));
const marks = marksOf(report);
const player = new Player();
let spaceTime;
let drawnWidth;

function show(reel, step) {
  const colours = palettes.get(reel);
  drawnWidth = innerWidth;
  player.load(reel);
  showScope(reel);
  showFieldChooser(reel, colours, () => {
    spaceTime.redraw();
    player.refresh();
  });
  showTrack(player, marks, report.steps);
  showInspector(player, colours, marks);
  showSpaceTimeLegend(reel, marks);
  new NetworkView(player, colours, { linkChanges: report.film?.linkChanges ?? [], breach: report.breach });
  spaceTime = new SpaceTimeView(player, colours, marks);
  player.seek(reel.frameAt(step));
}

function showScope(reel) {
  d3.select("#reel")
    .attr("hidden", reels.length > 1 ? null : "")
    .property("selectedIndex", reels.indexOf(reel));
  if (overview) {
    const bands = overview.banded
      ? ` and by band of about ${grouped(Math.round(d3.mean(overview.sizes)))} processors`
      : "";
    d3.select("#scope")
      .attr("hidden", null)
      .text(
        reel === overview
          ? `This run is too large to show step by step. These are counts, by slice of ${counted(overview.stepAt(1), "step")}${bands}.`
          : `These are the first ${grouped(film.last)} of the run's ${counted(report.steps, "step")}.`,
      );
  }
}

/** Shows this very step if the page has it, and otherwise its slice. */
function goTo(step) {
  const reel = film && (step <= film.last || !overview) ? film : overview;
  if (reel === player.reel) {
    player.seek(reel.frameAt(step));
  } else {
    show(reel, step);
  }
}

/** An address that ends in #step=40&processor=3 opens there. A failure opens where it shows, and counts at their end. */
function openAtAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const step = Number.parseInt(asked.get("step"), 10);
  if (step >= 0 || report.breach?.moment) {
    goTo(step >= 0 ? step : report.breach.moment.step);
  } else {
    show(reels[0], report.run.status === "completed" && !overview ? 0 : report.steps);
  }
  const position = player.reel.network.nodes.findIndex(node => node.name === asked.get("processor"));
  player.choose(position < 0 ? undefined : position);
}

showSummary(report);
showBreach(report, goTo);
showMarks(marks, report.marks.leftOut, goTo);
showMessages(
  report.messages,
  factsOf(report.run)
    .find(fact => fact.label === "messages")
    ?.texts.slice(2) ?? [],
  palettes.get(reels[0]),
);
wireControls(player, marks, factor => spaceTime.zoomBy(factor));
d3.select("#reel")
  .on("change", ({ target }) => show(reels[target.selectedIndex], player.step))
  .selectAll("option")
  .data(reels)
  .join("option")
  .text(reel => (reel === overview ? "The whole run, in slices" : `The first ${counted(reel.last, "step")}`));
d3.select(window)
  .on("hashchange", openAtAddress)
  .on("resize", () => innerWidth !== drawnWidth && show(player.reel, player.step));
openAtAddress();
