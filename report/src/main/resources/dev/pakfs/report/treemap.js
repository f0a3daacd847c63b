
/**
 * A squarified treemap on a canvas. What is too small to see is drawn as one tile, so the work depends on the canvas
 * and not on the number of nodes.
 *
 * A node has a name and a size; a folder also has children. shares(node) gives [[theme colour, bytes], ...], which
 * fill its tile from the bottom; the rest is neutral. describe(node) gives the lines of a tooltip. label(node)
 * may give a shorter name.
 *
 * A click calls onFolder with the innermost folder under the pointer, or onFile if there is none. The arrow keys choose
 * one of the outermost tiles, Enter stands for a click on it, and Backspace calls onUp.
 */
class Treemap {
  static TITLE = 16;
  static MIN_AREA = 24;

  #nameOf;
  #shares;
  #redraw;
  #root = null;
  #tiles = [];
  #colors;
  /** The index of the outermost tile that the keyboard has chosen. */
  #cursor = 0;

  constructor(canvas, {shares, describe, onFolder, onFile, onUp, label = node => node.name}) {
    this.#nameOf = label;
    this.#shares = shares;
    this.#redraw = keepDrawn(canvas, (context, width, height) => {
      const known = {};
      this.#colors = name => known[name] ??= themeColor(name);
      this.#tiles = [];
      if (this.#root) this.#fill(context, this.#root, {x: 0, y: 0, width, height});
      if (canvas.matches(':focus-visible')) this.#drawCursor(canvas, context, describe);
    });
    addTooltip(canvas, (x, y) => this.#at(x, y).slice(-1).map(describe)[0]);
    canvas.style.cursor = 'pointer';
    const open = nodes => {
      showTooltip(null);
      const folder = nodes.findLast(node => node?.children);
      if (folder) onFolder(folder); else if (nodes[0]) onFile(nodes[0]);
    };
    const move = tiles => () => {
      this.#cursor = Math.max(0, Math.min(this.#outermost().length - 1, this.#cursor + tiles));
      this.#redraw();
    };
    canvas.addEventListener('click', event => open(this.#at(event.offsetX, event.offsetY)));
    addKeys(canvas, {
      ArrowRight: move(1),
      ArrowDown: move(1),
      ArrowLeft: move(-1),
      ArrowUp: move(-1),
      Enter: () => open([this.#outermost()[this.#cursor]?.node]),
      Backspace: onUp,
    });
    for (const type of ['focus', 'blur']) canvas.addEventListener(type, this.#redraw);
  }

  show(folder) {
    this.#root = folder;
    this.#cursor = 0;
    this.#redraw();
  }

  #outermost() {
    return this.#tiles.filter(tile => tile.folder === this.#root);
  }

  #drawCursor(canvas, context, describe) {
    const tile = this.#outermost()[this.#cursor];
    if (!tile) return;
    const {x, y, width, height} = tile.box;
    context.strokeStyle = this.#colors('text');
    context.lineWidth = 2;
    context.strokeRect(x + 1, y + 1, width - 2, height - 2);
    const {left, top} = canvas.getBoundingClientRect();
    showTooltip(describe(tile.node), left + x, top + y);
  }

  #at(x, y) {
    return this.#tiles
      .filter(({box}) => x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height)
      .map(tile => tile.node);
  }

  /** Lays the children out in strips, each of which grows while that makes its tiles squarer. */
  #fill(context, folder, space) {
    const nodes = folder.bySize ??= folder.children.filter(node => node.size > 0).sort((a, b) => b.size - a.size);
    const scale = space.width * space.height / folder.size;
    let start = 0;
    while (start < nodes.length && nodes[start].size * scale >= Treemap.MIN_AREA) {
      const side = Math.min(space.width, space.height);
      const aspect = (area, last) =>
        Math.max(side ** 2 * nodes[start].size * scale / area ** 2, area ** 2 / (side ** 2 * last.size * scale));
      let end = start + 1;
      let area = nodes[start].size * scale;
      while (end < nodes.length && aspect(area + nodes[end].size * scale, nodes[end]) <= aspect(area, nodes[end - 1])) {
        area += nodes[end++].size * scale;
      }
      space = this.#strip(context, folder, nodes.slice(start, end), scale, area / side, space);
      start = end;
    }
    if (start < nodes.length) this.#paint(context, nodes.slice(start), space);
  }

  /** Along the shorter side. Gives the space that is left. */
  #strip(context, folder, nodes, scale, depth, {x, y, width, height}) {
    const wide = width >= height;
    let along = 0;
    for (const node of nodes) {
      const length = node.size * scale / depth;
      this.#draw(context, folder, node, wide
        ? {x, y: y + along, width: depth, height: length}
        : {x: x + along, y, width: length, height: depth});
      along += length;
    }
    return wide ? {x: x + depth, y, width: width - depth, height} : {x, y: y + depth, width, height: height - depth};
  }

  #draw(context, folder, node, box) {
    let name = this.#nameOf(node);
    // A chain of folders with one folder in each gets one title.
    while (node.children?.length === 1 && node.children[0].children) {
      node = node.children[0];
      name += `/${this.#nameOf(node)}`;
    }
    this.#tiles.push({folder, node, box});
    const {x, y, width, height} = box;
    if (node.children && width > 48 && height > 3 * Treemap.TITLE) {
      context.strokeStyle = this.#colors('line');
      context.strokeRect(Math.round(x) + 0.5, Math.round(y) + 0.5, Math.round(width) - 2, Math.round(height) - 2);
      this.#label(context, name, box, 'text');
      this.#fill(context, node, {x: x + 3, y: y + Treemap.TITLE, width: width - 6, height: height - Treemap.TITLE - 3});
    } else {
      const top = this.#paint(context, [node], box);
      if (width > 48 && height > Treemap.TITLE) {
        this.#label(context, node.children ? `${name}/` : name, box, top === 'neutral' ? 'text' : 'panel');
      }
    }
  }

  /** One tile for these nodes together. Gives the colour behind its label. */
  #paint(context, nodes, box) {
    const bytes = new Map();
    let size = 0;
    for (const node of nodes) {
      size += node.size;
      for (const [color, part] of this.#shares(node)) bytes.set(color, (bytes.get(color) ?? 0) + part);
    }
    const [x, y] = [Math.round(box.x), Math.round(box.y)];
    const width = Math.max(1, Math.round(box.x + box.width) - x - 1);
    const height = Math.max(1, Math.round(box.y + box.height) - y - 1);
    let behind = 'neutral';
    let free = height;
    context.fillStyle = this.#colors(behind);
    context.fillRect(x, y, width, height);
    for (const [color, part] of bytes) {
      const band = height * Math.min(1, part / size);
      if (free >= Treemap.TITLE / 2 && free - band < Treemap.TITLE / 2) behind = color;
      free -= band;
      context.fillStyle = this.#colors(color);
      context.fillRect(x, y + free, width, band);
    }
    return behind;
  }

  #label(context, text, box, color) {
    const room = box.width - 10;
    let shown = text;
    for (let length = Math.min(text.length, Math.floor(room / 3)); length > 0 && context.measureText(shown).width > room;) {
      shown = `${text.slice(0, --length)}…`;
    }
    context.fillStyle = this.#colors(color);
    context.fillText(shown, box.x + 4, box.y + Treemap.TITLE / 2 + 1);
  }
}
