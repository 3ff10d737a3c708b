// What the colours mean: a type of message, a mode of a processor, or the leader, decision or view that it holds.

const GREY = "#9aa4b2";
const ASLEEP_FILL = "#ffffff";
const CRASHED_FILL = "#3d4552";
const PLAIN_FILL = "#eceae4";
const MODE_FILLS = ["#c5d5ea", "#ffd27f", "#b5e3b0", "#f6b8cf", "#d5c2f2", "#a5e3e0", "#e8e59a", "#e0c4a8"];
const TYPE_COLOURS = [
  "#3b6fe0",
  "#f08c1a",
  "#13a38b",
  "#c455c9",
  "#8a6d3b",
  "#4fb3e8",
  "#7c9a1e",
  "#e0679a",
  "#5b4bb7",
  "#d4b106",
  "#2f6b5e",
  "#b5533c",
];
const STANDING_COLOURS = ["#1a9150", "#c2318f", "#1f77c9", "#d9730d", "#6f42c1", "#0e8f9c", "#8c6d1f"];
const paler = colour => d3.interpolateRgb(colour, "white")(0.62);
const heatColour = share => d3.interpolateBlues(0.06 + 0.46 * Math.sqrt(share));
const BY_STANDING = "leader, decision or view";

class Colours {
  constructor(types, reel) {
    this.types = new Map(types.map((type, at) => [type, TYPE_COLOURS[at % TYPE_COLOURS.length]]));
    this.ofStanding = d3.scaleOrdinal(
      reel.looks().flatMap(look => look.standing?.text ?? []),
      STANDING_COLOURS,
    );
    this.fields = Colours.varyingFields(reel.looks());
    this.fillBy([...this.fields.keys()][0]);
  }

  /** The fields with a few values each, commonest value first. Those that change before anything is settled lead. */
  static varyingFields(looks) {
    const stride = Math.ceil(looks.length / 1500);
    const sample = looks.filter((look, at) => at % stride === 0 && !DORMANT.has(look.state));
    const valuesIn = some =>
      d3.rollup(
        some.flatMap(look => [...modesOf(look.state)]),
        found =>
          d3.groupSort(
            found,
            same => -same.length,
            ([, value]) => value,
          ),
        ([path]) => path,
      );
    const early = valuesIn(sample.filter(look => !look.standing));
    const varying = [...valuesIn(sample)].filter(
      ([, values]) => values.length > 1 && values.length <= MODE_FILLS.length,
    );
    const leads = ([path]) => early.get(path)?.length > 1;
    const standings = looks.some(look => look.standing) ? [[BY_STANDING, []]] : [];
    return new Map([...varying.filter(leads), ...standings, ...varying.filter(field => !leads(field))]);
  }

  fillBy(field) {
    const values = this.fields.get(field) ?? [];
    this.field = field;
    this.fills = d3.scaleOrdinal(values.includes("true") ? ["false", "true"] : values, MODE_FILLS);
    this.modes = new Map();
  }

  /** Heartbeats are not counted by type, and are grey. */
  ofType(type) {
    return this.types.get(type) ?? GREY;
  }

  /** The fill of a processor, and its name in the legend unless the legend has it as a standing. */
  modeOf(look) {
    if (look.crashed || look.state === "ASLEEP") {
      return look.crashed ? { name: "crashed", fill: CRASHED_FILL } : { name: "asleep", fill: ASLEEP_FILL };
    } else if (this.field === BY_STANDING || this.field === undefined) {
      return look.standing
        ? { fill: paler(this.ofStanding(look.standing.text)) }
        : { name: "awake", fill: MODE_FILLS[0] };
    }
    return this.modes.get(look.state) ?? this.modes.set(look.state, this.modeIn(look.state)).get(look.state);
  }

  modeIn(state) {
    const modes = modesOf(state);
    const value = modes.get(this.field);
    if (value === undefined) {
      return { name: modes.get("state") ?? "other", fill: PLAIN_FILL };
    }
    const flag = this.field.split(".").pop();
    return { name: value === "true" ? flag : value === "false" ? `not ${flag}` : value, fill: this.fills(value) };
  }
}
