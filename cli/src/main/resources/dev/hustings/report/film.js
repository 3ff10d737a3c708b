// A run step by step, as Film.java writes it. Frame k shows the network after k steps.

const ASLEEP = { number: 0, state: "ASLEEP", crashed: false };

class Film {
  constructor(data, types) {
    this.network = data.network;
    this.last = data.steps.length;
    this.steps = [];
    this.messages = [];
    this.lives = data.network.nodes.map(() => []);
    this.types = types;
    this.phrases = [];
    this.waiting = new Map();
    data.steps.forEach(row => this.read(row));
  }

  stepAt(frame) {
    return frame;
  }

  frameAt(step) {
    return Math.min(step, this.last);
  }

  microsAt(frame) {
    return this.steps[frame - 1]?.micros ?? 0;
  }

  looks() {
    return this.steps;
  }

  /** The processor's latest step, which holds its state. */
  lookOf(position, frame) {
    const life = this.lives[position];
    return life[d3.bisector(step => step.number).right(life, frame) - 1] ?? ASLEEP;
  }

  actorAt(frame) {
    return this.steps[frame - 1]?.position;
  }

  flightsAt(frame) {
    return this.messages.filter(message => message.sent <= frame && frame < message.arrives && !message.dropped);
  }

  // Texts must be read in the order in which they were written, because later ones refer to earlier.
  read([micros, position, cause, [peer, link], subject, state, sends, outputs, choices, standing]) {
    const before = this.lives[position].at(-1) ?? ASLEEP;
    const step = { number: this.steps.length + 1, micros, position, cause: this.text(cause), peer, choices };
    step.subject = this.text(subject);
    step.state = this.text(state);
    step.sends = sends.map(send => this.send(step, send));
    step.outputs = outputs.map(output => this.text(output));
    step.crashed = step.cause === "crash" || (before.crashed && step.cause !== "restart");
    step.settles = standing.length > 0;
    step.standing = step.settles
      ? { text: this.text(standing[0]), leads: standing[1] }
      : step.crashed
        ? undefined
        : before.standing;
    const message = step.cause === "receive" && this.queue(peer, position, link, step.subject).shift();
    if (message) {
      message.arrives = step.number;
      message.wasted = before.crashed;
    }
    this.steps.push(step);
    this.lives[position].push(step);
  }

  send(step, [to, link, copies, sentAs, altered]) {
    const text = this.text(sentAs);
    const arrivesAs = altered ? this.text(altered) : text;
    const send = { from: step.position, to, link, text, arrivesAs, copies, type: this.typeOf(text), sent: step.number };
    for (let copy = 0; copy < Math.max(1, copies); copy++) {
      const message = { ...send, arrives: Infinity, dropped: copies < 1, key: this.messages.length };
      this.messages.push(message);
      if (!message.dropped) {
        this.queue(send.from, to, link, arrivesAs).push(message);
      }
    }
    return send;
  }

  queue(...way) {
    const key = way.join(" ");
    return this.waiting.get(key) ?? this.waiting.set(key, []).get(key);
  }

  text(pieces) {
    return pieces
      .map(piece => this.phrases[typeof piece === "string" ? this.phrases.push(piece) - 1 : piece])
      .join(", ");
  }

  /**
   * A message that describes itself, as a string or a number does, need not start with the name of its type. A constant
   * or a record of another name is of a type that is not counted, such as a heartbeat.
   */
  typeOf(text) {
    const name = /^[\w$]*/.exec(text)[0];
    const ofTheOnlyType = this.types.length === 1 && !/^[A-Z_]+$/.test(text) && !/^[\w$]+\[/.test(text);
    return this.types.includes(name) ? name : ofTheOnlyType ? this.types[0] : "";
  }
}
