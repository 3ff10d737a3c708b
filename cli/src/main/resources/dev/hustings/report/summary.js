// The verdict at the top of the page, the property that broke, and the list of marks.

/** An account's lines, with those that go on from above joined to their label. */
function factsOf(account) {
  const facts = [];
  account.lines.forEach(({ label, text }) =>
    label ? facts.push({ label, texts: [text] }) : facts.at(-1).texts.push(text),
  );
  return facts;
}

function showSummary({ heading, run }) {
  document.title = `${heading.headline}: ${heading.status}`;
  const show = (selector, tag, title, status, facts) => {
    const panel = d3.select(selector);
    panel.append(tag).text(title).append("span").attr("class", `status ${status}`).text(status);
    const rows = panel
      .append("dl")
      .attr("class", "facts")
      .selectAll("div")
      .data(facts)
      .join("div")
      .classed("long", fact => fact.texts.length > 1 || fact.texts[0].length > 80);
    rows.append("dt").text(fact => fact.label);
    rows
      .append("dd")
      .selectAll("p")
      .data(fact => fact.texts)
      .join("p")
      .text(text => text);
  };
  // The broken property and a run's messages have cards of their own.
  const ofRun = account => factsOf(account).filter(fact => !["broken", "messages"].includes(fact.label));
  if (heading.caption) {
    const retold = ["broken", "stalled", "assumption", "dead links"];
    show(
      "#heading",
      "h1",
      heading.headline,
      heading.status,
      factsOf(heading).filter(fact => !retold.includes(fact.label)),
    );
    show(
      "#run",
      "strong",
      `${heading.caption}: ${run.headline}`,
      run.status,
      ofRun(run).filter(fact => fact.label !== "time"),
    );
  } else {
    show("#heading", "h1", heading.headline, heading.status, ofRun(heading));
  }
}

/** Faults, view changes and the broken property, in the order of their steps. */
function marksOf({ marks, breach, steps }) {
  const broken = breach && { step: steps, ...breach.moment, kind: "breach", text: `breaks “${breach.property}”` };
  return d3.sort(
    [
      ...marks.faults.map(mark => ({ ...mark, kind: "fault" })),
      ...marks.views.map(mark => ({ ...mark, kind: "view" })),
      ...(broken ? [broken] : []),
    ],
    mark => mark.step,
  );
}

function showBreach({ breach, steps }, goTo) {
  if (!breach) {
    return;
  }
  const { property, detail, moment } = breach;
  const panel = d3.select("#breach").attr("hidden", null);
  const line = panel.append("p");
  const words = line.append("span");
  words
    .append("strong")
    .text(`${moment ? `Step ${grouped(moment.step)}` : "The run as a whole"} breaks “${property}”: `);
  words.append("span").text(detail);
  line
    .append("button")
    .text(moment ? "Go to the step" : "Go to the end")
    .on("click", () => goTo(moment?.step ?? steps));
  if (moment?.lines.length > 0) {
    const details = panel.append("details");
    details.append("summary").attr("class", "hint").text("The steps that lead up to it");
    details
      .selectAll("p")
      .data(moment.lines)
      .join("p")
      .append("code")
      .text(text => text);
  }
}

function showMarks(marks, leftOut, goTo) {
  d3.select("#marks-card").attr("hidden", marks.some(mark => mark.kind !== "breach") ? null : "");
  const list = d3.select("#marks");
  const buttons = list
    .selectAll("li")
    .data(marks)
    .join("li")
    .append("button")
    .on("click", (event, mark) => goTo(mark.step));
  buttons
    .append("b")
    .attr("class", mark => mark.kind)
    .text(mark =>
      mark.step === 0 ? "at the start" : `${mark.kind === "fault" ? "after step" : "step"} ${grouped(mark.step)}`,
    );
  buttons.append("span").text(mark => ` ${mark.text}`);
  if (leftOut > 0) {
    list
      .append("li")
      .attr("class", "hint")
      .text(`and ${grouped(leftOut)} more, for which the page has no room`);
  }
}
