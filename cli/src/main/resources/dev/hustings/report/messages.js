// The messages of the whole run, by type and against the algorithm's bound.

function showMessages({ total, byType, bound, formula }, remarks, colours) {
  const panel = emptied("#messages");
  const types = Object.entries(byType);
  const share = (count, whole) => `${(100 * count) / Math.max(1, whole)}%`;
  const headline = panel.append("p");
  headline.append("strong").text(grouped(total));
  headline
    .append("span")
    .classed("breach", bound !== null && total > bound)
    .text(
      bound === null
        ? " in all; the algorithm states no bound"
        : ` of at most ${grouped(bound)} (${d3.format(".0%")(total / Math.max(1, bound))})`,
    );
  const longest = Math.max(total, bound ?? 0);
  const bar = panel.append("div").attr("id", "bound");
  bar
    .selectAll("div")
    .data(types)
    .join("div")
    .attr("title", ([type]) => type)
    .style("width", ([, count]) => share(count, longest))
    .style("background", ([type]) => colours.ofType(type));
  if (bound !== null) {
    bar.append("i").style("left", share(bound, longest));
    panel.append("p").attr("class", "hint").style("text-align", "right").text(`bound: ${formula}`);
  }
  const table = panel.append("table");
  for (const [type, count] of types) {
    const row = table.append("tr");
    row.append("td").call(addSwatch, colours.ofType(type)).append("span").text(type);
    row
      .append("td")
      .append("div")
      .style(
        "width",
        share(
          count,
          d3.max(types, ([, most]) => most),
        ),
      )
      .style("background", colours.ofType(type));
    row.append("td").text(grouped(count));
  }
  remarks.forEach(remark => panel.append("p").attr("class", "hint").text(remark));
}
