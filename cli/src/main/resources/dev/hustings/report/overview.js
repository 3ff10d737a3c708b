// A whole run as counts, as Overview.java writes it. Frame k shows each band of processors after k slices of steps.

const COUNTS = ["steps", "sent", "lost", "inbound", "settled", "down"];

class Overview {
  constructor(data) {
    this.network = data.network;
    this.sizes = data.sizes;
    this.deadLinks = data.deadLinks;
    this.banded = data.sizes.some(size => size > 1);
    this.last = data.slices.length;
    const idle = Object.fromEntries(COUNTS.map(count => [count, 0]));
    const start = { ...ASLEEP, total: idle, slice: idle };
    this.frames = [{ step: 0, micros: 0, bands: data.sizes.map(() => start) }];
    for (const [steps, micros, cells] of data.slices) {
      const before = this.frames.at(-1);
      const bands = before.bands.map(band => ({ ...band, slice: idle }));
      cells.forEach(([band, ...cell]) => this.advance(bands[band], cell));
      this.frames.push({ step: before.step + steps, micros, bands });
    }
    const loads = this.frames.flatMap(frame => frame.bands.map((band, at) => band.slice.steps / this.sizes[at]));
    // Not the very highest, or one hot spot would make all else look idle.
    this.highLoad = d3.quantile(
      loads.filter(load => load > 0),
      0.98,
    );
  }

  stepAt(frame) {
    return this.frames[frame].step;
  }

  frameAt(step) {
    return Math.min(d3.bisector(frame => frame.step).left(this.frames, step), this.last);
  }

  microsAt(frame) {
    return this.frames[frame].micros;
  }

  looks() {
    return this.frames.flatMap(frame => frame.bands);
  }

  lookOf(band, frame) {
    return this.frames[frame].bands[band];
  }

  actorAt() {
    return undefined;
  }

  flightsAt() {
    return [];
  }

  /** How busy a band was in the slice that ends at this frame, from 0 to 1. */
  heatOf(band, frame) {
    return Math.min(1, this.lookOf(band, frame).slice.steps / this.sizes[band] / this.highLoad);
  }

  advance(band, cell) {
    const [position, state, [text, leads]] = cell.slice(COUNTS.length);
    band.slice = Object.fromEntries(COUNTS.map((count, at) => [count, cell[at]]));
    band.total = Object.fromEntries(COUNTS.map(count => [count, band.total[count] + band.slice[count]]));
    band.crashed = !this.banded && band.total.down > 0;
    if (position >= 0) {
      Object.assign(band, { position, state });
    }
    if (text !== undefined || band.crashed) {
      band.standing = band.crashed ? undefined : { text, leads };
    }
  }
}
