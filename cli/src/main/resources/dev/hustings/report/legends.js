// What the colours and signs of the two diagrams mean. Each legend lists only what its diagram holds.

function showNetworkLegend(reel, colours, { looks, conditions, inFlight }) {
  const legend = emptied("#network-legend");
  const item = (decorate, text) => legend.append("li").call(decorate).append("span").text(text);
  const sign = (kind, text) => li => li.append("b").attr("class", kind).text(text);
  if (reel.banded) {
    item(li => addSwatch(li, heatColour(1)), "darker bands took more steps in this slice");
  } else {
    d3.groups(
      looks.map(look => colours.modeOf(look)).filter(mode => mode.name),
      mode => mode.name,
    )
      .sort(([a], [b]) => d3.ascending(a, b))
      .forEach(([name, modes]) =>
        item(
          li => addSwatch(li, modes[0].fill).style("outline", `1px solid ${GREY}`),
          `${grouped(modes.length)} ${name}`,
        ),
      );
  }
  d3.groups(
    looks.filter(look => look.standing),
    look => look.standing.text,
  )
    .slice(0, 8)
    .forEach(([text, holders]) =>
      item(
        li => addSwatch(li, "none").classed("ring", true).style("color", colours.ofStanding(text)),
        `${shortened(text, 40)} (${grouped(reel.banded ? d3.sum(holders, band => band.total.settled) : holders.length)})`,
      ),
    );
  d3.groups(
    conditions.filter(condition => condition !== "healthy"),
    condition => condition,
  ).forEach(([condition, links]) =>
    item(
      ["dead", "cut"].includes(condition) ? sign("lost", "✕") : sign("fault", "—"),
      counted(links.length, `${condition} link`),
    ),
  );
  if (reel.banded && d3.sum(reel.deadLinks) > 0) {
    item(sign("lost", "✕"), "has a dead link");
  }
  item(
    sign("", "➤"),
    `${grouped(reel instanceof Film ? inFlight : d3.sum(looks, look => look.total.inbound))} in flight`,
  );
  if (reel.network.linksLeftOut > 0) {
    item(() => {}, `${counted(reel.network.linksLeftOut, "link")} not drawn`);
  }
}

function showSpaceTimeLegend(reel, marks) {
  const detailed = reel instanceof Film;
  const has = kind => marks.some(mark => mark.kind === kind);
  const signs = [
    [detailed, "", "•", "step"],
    [!detailed, "", "▒", "steps taken"],
    [detailed && reel.messages.some(message => !message.type), "", "╱", "grey: heartbeats and others"],
    [detailed && reel.steps.some(step => step.outputs.length > 0 && !step.settles), "", "◇", "output"],
    [reel.looks().some(look => look.standing), "", "◆", "learns a leader, decision or view"],
    [
      reel.looks().some(look => look.slice?.lost) || reel.messages?.some(message => message.dropped || message.wasted),
      "lost",
      "✕",
      "lost or failed",
    ],
    [has("fault"), "fault", "┆", "fault"],
    [has("view"), "view", "■", "view change"],
    [has("breach"), "breach", "│", "property broken"],
  ];
  const legend = emptied("#spacetime-legend");
  signs
    .filter(([shown]) => shown)
    .forEach(([, kind, sign, meaning]) =>
      legend
        .append("li")
        .call(item => item.append("b").attr("class", kind).text(sign))
        .append("span")
        .text(meaning),
    );
}
