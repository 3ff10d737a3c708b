// Takes apart the description of a value, such as "State[role=Citizen[king=3], active=true]".

const DEEPEST = 12;
const DORMANT = new Set(["ASLEEP", "CRASHED"]);

/** Text that is not a record or a collection has no parts. */
function parseValue(described, depth = 0) {
  const [, name = "", text] = /^(?:([\w.]+)=)?(.*)$/s.exec(described);
  const shape = depth < DEEPEST && /^([\w$]*)[[{](.*)([\]}]|\.\.\.|…)$/s.exec(text);
  const inside = shape && splitAtCommas("]}".includes(shape[3]) ? shape[2] : shape[2] + shape[3]);
  return {
    name,
    text,
    head: inside ? shape[1] : text,
    parts: inside ? inside.map(part => parseValue(part, depth + 1)) : [],
  };
}

/** Null if a bracket closes that was never opened. */
function splitAtCommas(text) {
  const parts = [];
  let open = 0;
  let start = 0;
  for (let at = 0; at < text.length; at++) {
    if ("[{".includes(text[at])) {
      open++;
    } else if ("]}".includes(text[at]) && --open < 0) {
      return null;
    } else if (open === 0 && text.startsWith(", ", at)) {
      parts.push(text.slice(start, at));
      start = at + 2;
    }
  }
  return text ? [...parts, text.slice(start)] : [];
}

/** The fields of a state that name a mode: a type, a constant or a truth value. By path, outermost first. */
function modesOf(state) {
  const modes = new Map();
  const queue = [[parseValue(state), ""]];
  for (const [value, path] of queue) {
    if (/^([A-Z]\w*|true|false)$/.test(value.head)) {
      modes.set(path || "state", value.head);
    }
    value.parts
      .filter(part => /^[a-z]\w*$/i.test(part.name))
      .forEach(part => queue.push([part, path ? `${path}.${part.name}` : part.name]));
  }
  return modes;
}

/** A line for each field, with short values kept on one line. A path names the same field in another state. */
function outline(value, path = "", depth = 0) {
  const whole = value.parts.length === 0 || (depth > 0 && value.text.length <= 30);
  const line = { path, depth, name: value.name, text: whole ? value.text : value.head || (value.name ? "" : "·") };
  const below = whole ? [] : value.parts.flatMap((part, at) => outline(part, `${path}/${part.name || at}`, depth + 1));
  return [line, ...below];
}
