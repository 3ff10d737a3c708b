// Where playback stands. It plays a reel, which is a Film or an Overview, and tells the views of each change.

const SECONDS_FOR_A_RUN = 60;
const SLOWEST_FRAMES_A_SECOND = 4;

class Player {
  constructor() {
    // "frame": what is shown has changed. "motion": time has moved, perhaps within a frame.
    this.events = d3.dispatch("frame", "motion", "playing");
    this.speed = 1;
    this.time = 0;
  }

  get frame() {
    return Math.floor(this.time);
  }

  get step() {
    return this.reel.stepAt(this.frame);
  }

  get playing() {
    return this.timer !== undefined;
  }

  on(event, listener) {
    this.events.on(event, listener);
  }

  load(reel) {
    this.pause();
    this.chosen = this.reel?.network.nodes.length === reel.network.nodes.length ? this.chosen : undefined;
    this.reel = reel;
    this.time = 0;
  }

  seek(frame) {
    this.pause();
    this.time = Math.max(0, Math.min(frame, this.reel.last));
    this.refresh();
  }

  /** With no processor chosen, the views follow whichever takes the step. */
  choose(node) {
    this.chosen = node;
    this.refresh();
  }

  refresh() {
    this.events.call("frame");
    this.events.call("motion");
  }

  toggle() {
    if (this.playing) {
      this.seek(this.frame);
      return;
    }
    this.seek(this.frame < this.reel.last ? this.frame : 0);
    const rate = Math.max(SLOWEST_FRAMES_A_SECOND, this.reel.last / SECONDS_FOR_A_RUN);
    let before = 0;
    this.timer = d3.timer(millis => {
      this.advance((rate * this.speed * (millis - before)) / 1000);
      before = millis;
    });
    this.events.call("playing");
  }

  pause() {
    this.timer?.stop();
    this.timer = undefined;
    this.events.call("playing");
  }

  advance(frames) {
    const before = this.frame;
    this.time += frames;
    if (this.time >= this.reel.last) {
      this.seek(this.reel.last);
    } else if (this.frame > before) {
      this.refresh();
    } else {
      this.events.call("motion");
    }
  }
}
