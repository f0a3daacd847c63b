
/**
 * Bars for the bytes opened in each stretch of a run, under a line for the sum so far. A run has opens, each with
 * size, candidate, item and at: microseconds if the run is timed, or else its place in the log.
 *
 * A drag selects a stretch. So do the arrow keys, which move from bar to bar and extend the stretch with Shift.
 * onSelect gets the stretch's opens and its range in words, or null when Escape has dropped it.
 */
class Timeline {
  static MARGIN = {left: 62, right: 8, top: 22, bottom: 22};
  static BAR = 6;

  #canvas;
  #redraw;
  #run = {timed: false, opens: []};
  #end = 1;
  #bins = [];
  /** The shares of the run's length at which the selected stretch starts and ends. */
  #selection = null;
  /** The bins at which the selection was begun and to which it was extended. */
  #anchor = null;
  #cursor = null;

  constructor(canvas, onSelect) {
    this.#canvas = canvas;
    this.#redraw = keepDrawn(canvas, (context, width, height) => this.#draw(context, width, height));
    addTooltip(canvas, x => this.#describe(this.#bins[this.#binAt(x)]));
    let dragStart = null;
    const drag = event => this.#select(dragStart, this.#binAt(event.offsetX));
    canvas.addEventListener('pointerdown', event => {
      canvas.setPointerCapture(event.pointerId);
      dragStart = this.#binAt(event.offsetX);
    });
    canvas.addEventListener('pointermove', event => dragStart !== null && drag(event));
    canvas.addEventListener('pointerup', event => dragStart !== null && onSelect(drag(event)));
    canvas.addEventListener('lostpointercapture', () => { dragStart = null; });
    addKeys(canvas, {
      ArrowRight: event => onSelect(this.#step(1, event.shiftKey)),
      ArrowLeft: event => onSelect(this.#step(-1, event.shiftKey)),
      Enter: () => onSelect(this.#step(0, true)),
      Escape: () => {
        this.deselect();
        onSelect(null);
      },
    });
  }

  show(run) {
    this.#run = run;
    this.#end = run.opens.reduce((end, open) => Math.max(end, open.at), 1);
    this.deselect();
  }

  deselect() {
    this.#selection = this.#anchor = this.#cursor = null;
    this.#redraw();
  }

  #select(anchor, cursor) {
    [this.#anchor, this.#cursor] = [anchor, cursor];
    const [first, end] = [Math.min(anchor, cursor), Math.max(anchor, cursor) + 1];
    this.#selection = [first / this.#bins.length, end / this.#bins.length];
    this.#redraw();
    const [from, to] = this.#selection.map(share => share * this.#end);
    const range = this.#run.timed ? [from, to] : [Math.floor(from + 1e-9) + 1, Math.floor(to + 1e-9)];
    return {
      opens: this.#bins.slice(first, end).flatMap(bin => bin.opens),
      range: `from ${this.#format(range[0])} to ${this.#format(range[1])}`,
    };
  }

  /** Selects the next bar in a direction, or the first one if none is selected. */
  #step(direction, extend) {
    const bars = this.#bins.flatMap((bin, i) => bin.opens.length > 0 ? i : []);
    const beyond = direction > 0 ? bars.find(i => i > this.#cursor) : bars.findLast(i => i < this.#cursor);
    const cursor = this.#cursor === null ? bars[0] ?? 0 : (direction === 0 ? null : beyond) ?? this.#cursor;
    return this.#select(extend ? this.#anchor ?? cursor : cursor, cursor);
  }

  static formatTime(micros) {
    const seconds = Math.round(micros / 1e6);
    if (seconds >= 120) return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')} min`;
    return micros >= 1e6 ? `${+(micros / 1e6).toFixed(2)} s` : `${+(micros / 1e3).toPrecision(3)} ms`;
  }

  #format(at) {
    return this.#run.timed ? Timeline.formatTime(at) : `file ${formatNumber(Math.round(at))}`;
  }

  #binAt(x) {
    const {left, right} = Timeline.MARGIN;
    const bin = Math.floor((x - left) / (this.#canvas.clientWidth - left - right) * this.#bins.length);
    return Math.max(0, Math.min(this.#bins.length - 1, bin));
  }

  #describe(bin) {
    if (!bin?.opens.length) return null;
    const largest = bin.opens.reduce((a, b) => b.size > a.size ? b : a);
    return [
      `From ${this.#format(bin.opens[0].at)}: ${formatCount(bin.opens.length, 'file')}, ${formatSize(bin.size)}`,
      `Largest: ${largest.item.name}`,
      `So far: ${formatSize(bin.sum)}`,
    ];
  }

  #divide(count) {
    if (this.#bins.length === count && this.#bins.run === this.#run) return;
    this.#anchor = this.#cursor = null;
    this.#bins = Object.assign(Array.from({length: count}, () => ({opens: [], size: 0, candidates: 0})), {run: this.#run});
    for (const open of this.#run.opens) {
      const bin = this.#bins[Math.max(0, Math.ceil(open.at * count / this.#end) - 1)];
      bin.opens.push(open);
      bin.size += open.size;
      if (open.candidate) bin.candidates += open.size;
    }
    let sum = 0;
    for (const bin of this.#bins) bin.sum = sum += bin.size;
  }

  #draw(context, canvasWidth, canvasHeight) {
    const {left, right, top, bottom} = Timeline.MARGIN;
    const [width, height] = [canvasWidth - left - right, canvasHeight - top - bottom];
    this.#divide(Math.max(1, Math.min(Math.floor(width / Timeline.BAR), this.#run.timed ? Infinity : this.#end)));
    context.translate(left, top);
    if (this.#selection) {
      context.fillStyle = themeColor('hover');
      context.fillRect(this.#selection[0] * width, 0, (this.#selection[1] - this.#selection[0]) * width, height);
    }
    const total = Math.max(1, this.#bins.at(-1).sum);
    const peak = Math.max(1, ...this.#bins.map(bin => bin.size));
    this.#drawAxes(context, width, height, total, peak);
    const step = width / this.#bins.length;
    const colors = ['warning', 'accent'].map(themeColor);
    this.#bins.forEach((bin, i) => {
      // However small a file is, its bar shows.
      const tall = bin.opens.length === 0 ? 0 : Math.max(2, bin.size / peak * height / 2);
      [tall, tall * (1 - bin.candidates / Math.max(1, bin.size))].forEach((part, layer) => {
        context.fillStyle = colors[layer];
        context.fillRect(Math.round(i * step), Math.round(height - part), Math.round(step) - 1, height - Math.round(height - part));
      });
    });
    context.beginPath();
    context.moveTo(0, height);
    this.#bins.forEach((bin, i) => context.lineTo((i + 1) * step, height * (1 - bin.sum / total)));
    context.strokeStyle = themeColor('text');
    context.lineWidth = 1.5;
    context.stroke();
  }

  #drawAxes(context, width, height, total, peak) {
    for (const share of [0, 0.25, 0.5, 0.75, 1]) {
      context.fillStyle = themeColor('line');
      context.fillRect(0, Math.round(height * (1 - share)), width, 1);
      context.fillStyle = themeColor('muted');
      context.textAlign = 'right';
      context.fillText(formatSize(total * share), -6, height * (1 - share));
      context.textAlign = share === 0 ? 'left' : share === 1 ? 'right' : 'center';
      context.fillText(this.#format(this.#run.timed ? this.#end * share : 1 + (this.#end - 1) * share), width * share, height + 13);
    }
    context.textAlign = 'left';
    context.fillText(`Line: sum so far. Bars: bytes opened, up to ${formatSize(peak)}.`, 0, -14);
  }
}
