// Numbers, times and names as the page writes them. Text from the run only ever reaches the page through .text().
"use strict";

const grouped = d3.format(",");

function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

function duration(micros) {
  return micros >= 1e7
    ? `${d3.format(",.1f")(micros / 1e6)} s`
    : `${d3.format(micros < 1e4 ? ".2f" : ",.0f")(micros / 1e3)} ms`;
}

function shortened(text, most) {
  const characters = [...text];
  return characters.length > most ? characters.slice(0, most - 1).join("") + "…" : text;
}

function shortName(node) {
  return node.label || node.name;
}

function fullName(node) {
  const label = node.label && node.label !== node.name ? ` '${node.label}'` : "";
  return node.id ? `processor ${node.name}${label} (id ${node.id})` : node.name;
}

function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function emptied(selector) {
  const element = d3.select(selector);
  element.node().replaceChildren();
  return element;
}

function addSwatch(parent, colour) {
  return parent.append("span").attr("class", "swatch").style("background", colour);
}
