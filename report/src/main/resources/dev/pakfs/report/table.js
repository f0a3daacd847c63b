
/**
 * A sortable table of any length: only the rows in view exist.
 *
 * A column has a title, a width as in a CSS grid, and cell(row), which gives text or an element. With key(row) it can
 * be sorted. A numeric one is aligned to the right, and sorts the largest first unless it is marked ascending.
 */
class Table {
  static ROW_HEIGHT = 28;
  // Browsers cap an element's height, so beyond this a pixel of scrolling stands for more.
  static MAX_HEIGHT = 8e6;

  #columns;
  #visible;
  #onSelect;
  #head;
  #window = element('div', {className: 'window'});
  #track = element('div', {}, this.#window);
  #scroller = element('div', {className: 'scroller', tabIndex: 0}, this.#track);
  #empty = element('div', {className: 'empty', hidden: true}, 'No matches');
  #rows = [];
  #order = null;
  #selected;

  constructor(host, columns, {visible = 15, onSelect = null} = {}) {
    this.#columns = columns;
    this.#visible = visible;
    this.#onSelect = onSelect;
    this.#head = element('div', {className: 'row head', role: 'row'}, ...columns.map((column, index) => element(
      column.key ? 'button' : 'span',
      {className: column.numeric ? 'number' : '', role: 'columnheader', onclick: column.key && (() => this.sortBy(index))},
      column.title)));
    host.role = 'table';
    host.classList.add('table');
    host.classList.toggle('selectable', onSelect !== null);
    host.style.setProperty('--columns', columns.map(column => column.width).join(' '));
    host.replaceChildren(this.#head, this.#scroller, this.#empty);
    this.#scroller.addEventListener('scroll', () => this.#render());
    if (onSelect) {
      addKeys(this.#scroller, {
        ArrowDown: () => this.#step(1),
        ArrowUp: () => this.#step(-1),
        PageDown: () => this.#step(visible),
        PageUp: () => this.#step(-visible),
        Home: () => this.#selectAt(0),
        End: () => this.#selectAt(this.#rows.length - 1),
        Enter: () => this.#step(0),
      });
    }
  }

  /** The rows may be any values, such as indexes. */
  show(rows) {
    this.#rows = this.#sorted(rows);
    const height = count => `${Math.min(Table.MAX_HEIGHT, count * Table.ROW_HEIGHT)}px`;
    this.#track.style.height = height(rows.length);
    this.#scroller.style.height = this.#window.style.height = height(Math.min(rows.length, this.#visible));
    this.#scroller.scrollTop = 0;
    this.#empty.hidden = rows.length > 0;
    this.#render();
  }

  /** Sorting by the same column again turns the order round. */
  sortBy(index) {
    const column = this.#columns[index];
    const sign = this.#order?.column === column ? -this.#order.sign : column.numeric && !column.ascending ? -1 : 1;
    this.#order = {column, sign};
    [...this.#head.children].forEach((cell, i) => {
      cell.ariaSort = i !== index ? null : sign > 0 ? 'ascending' : 'descending';
    });
    this.show(this.#rows);
  }

  /** Marks a row, without telling onSelect. */
  mark(row) {
    this.#selected = row;
    this.#render();
  }

  focus() {
    this.#scroller.focus();
  }

  /** Moves the focus to the first row, and selects it. */
  selectFirst() {
    if (this.#rows.length === 0) return;
    this.focus();
    this.#selectAt(0);
  }

  #sorted(rows) {
    if (!this.#order) return rows;
    const {column, sign} = this.#order;
    const keys = rows.map(row => column.key(row));
    return rows.map((_, i) => i).sort((a, b) => keys[a] < keys[b] ? -sign : keys[a] > keys[b] ? sign : 0).map(i => rows[i]);
  }

  #pixelsPerRow() {
    const beyond = this.#rows.length - this.#visible;
    return beyond > 0 ? (this.#scroller.scrollHeight - this.#scroller.clientHeight) / beyond || Table.ROW_HEIGHT : 1;
  }

  #first() {
    return Math.max(0, Math.round(this.#scroller.scrollTop / this.#pixelsPerRow()));
  }

  #render() {
    const first = this.#first();
    this.#window.replaceChildren(...this.#rows.slice(first, first + this.#visible).map(row => element(
      'div',
      {className: 'row', role: 'row', ariaSelected: row === this.#selected, onclick: this.#onSelect && (() => this.#select(row))},
      ...this.#columns.map(column => {
        const cell = element('span', {className: column.numeric ? 'number' : '', role: 'cell'}, column.cell(row));
        cell.title = cell.textContent;
        return cell;
      }))));
  }

  #select(row) {
    this.mark(row);
    this.#onSelect(row);
  }

  /** With no row selected, any step goes to the first one in view. */
  #step(rows) {
    const index = this.#rows.indexOf(this.#selected);
    this.#selectAt(index < 0 ? this.#first() : Math.max(0, Math.min(this.#rows.length - 1, index + rows)));
  }

  #selectAt(index) {
    if (!(index in this.#rows)) return;
    const first = Math.min(index, Math.max(this.#first(), index - this.#visible + 1));
    this.#scroller.scrollTop = first * this.#pixelsPerRow();
    this.#select(this.#rows[index]);
  }
}
