'use strict';
// What every page has. Names come from untrusted files, so they are only ever added as text nodes.

const byId = id => document.getElementById(id);
const data = JSON.parse(byId('data').textContent);

/** An element with these properties. A child that is a string becomes text, never markup. */
function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function formatSize(bytes) {
  let power = 0;
  while (power < 4 && Math.abs(bytes) >= 1024 ** (power + 1)) power++;
  return power === 0 ? `${Math.round(bytes)} B` : `${(bytes / 1024 ** power).toFixed(1)} ${'KMGT'[power - 1]}iB`;
}

const formatNumber = number => number.toLocaleString('en-US');
const formatCount = (count, noun) => `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;

/** Only all is 100%, and only nothing is 0%. */
function formatShare(part, whole) {
  if (part === 0) return '0%';
  const percent = Math.round(100 * part / whole);
  return percent === 0 ? '<1%' : percent === 100 && part < whole ? '>99%' : `${percent}%`;
}

/** A colour of page.css, such as "accent", in the current theme. */
const themeColor = name => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

/** Calls draw(context, width, height) whenever the canvas needs it, and gives a function that does so at once. */
function keepDrawn(canvas, draw) {
  const redraw = () => {
    const {clientWidth: width, clientHeight: height} = canvas;
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    const context = canvas.getContext('2d');
    context.scale(devicePixelRatio, devicePixelRatio);
    context.font = '11px system-ui, sans-serif';
    context.textBaseline = 'middle';
    draw(context, width, height);
  };
  new ResizeObserver(redraw).observe(canvas);
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', redraw);
  return redraw;
}

const tooltip = document.body.appendChild(element('div', {id: 'tooltip', role: 'status', hidden: true}));

/** Shows these lines beside a point of the window, or hides the tooltip if there are none. */
function showTooltip(lines, x, y) {
  tooltip.hidden = !lines;
  if (!lines) return;
  tooltip.replaceChildren(...lines.map(line => element('div', {}, line)));
  tooltip.style.left = '0';
  const beside = (at, size, room) => `${Math.max(0, at + 14 + size < room ? at + 14 : at - 14 - size)}px`;
  tooltip.style.top = beside(y, tooltip.offsetHeight, innerHeight);
  tooltip.style.left = beside(x, tooltip.offsetWidth, innerWidth - 16);
}

/** Shows the lines that describe(x, y) gives for the point under the pointer, if any. */
function addTooltip(target, describe) {
  target.addEventListener('pointermove', event => showTooltip(describe(event.offsetX, event.offsetY), event.clientX, event.clientY));
  for (const type of ['pointerleave', 'blur']) target.addEventListener(type, () => showTooltip(null));
}

/** Makes the target reachable with Tab. Each handler is named after a key, and replaces what the browser does for it. */
function addKeys(target, handlers) {
  target.tabIndex = 0;
  target.addEventListener('keydown', event => {
    if (!Object.hasOwn(handlers, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    handlers[event.key](event);
  });
}

/** Replaces the children. If one of them had the focus, the last new one that can take it gets it. */
function replaceKeepingFocus(parent, ...children) {
  const focused = parent.contains(document.activeElement);
  parent.replaceChildren(...children);
  if (focused) [...parent.querySelectorAll('button')].at(-1)?.focus();
}

/** A path as a table's cell. */
function pathCell(path) {
  const name = path.lastIndexOf('/') + 1;
  return element('span', {className: 'path'}, element('span', {}, path.slice(0, name)), element('span', {}, path.slice(name)));
}

/**
 * Keeps the filters in the browser's history, so that Back and Reload show them again. The controls have autocomplete
 * turned off, since the browser would restore them alone and tell no script.
 */
function rememberFilters(filters) {
  if (JSON.stringify(filters) !== JSON.stringify(history.state)) history.replaceState(filters, '');
}

/** Chooses an option by its value, or else the first: a page may have been written anew since its filters were kept. */
function choose(select, value) {
  select.selectedIndex = Math.max(0, [...select.options].findIndex(option => option.value === value));
}

/** Gives a test of lower-case text: does it hold every word of the query? A path may be pasted as a log spells it. */
function matcher(query) {
  const words = query.toLowerCase().replaceAll('\\', '/').split(/\s+/).map(word => word.replace(/^"?(\.\.\/)*|"$/g, ''));
  return text => words.every(word => text.includes(word));
}
