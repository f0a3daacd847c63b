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

const tooltip = document.body.appendChild(element('div', {id: 'tooltip', hidden: true}));

/** Shows the lines that describe(x, y) gives for the point under the pointer, if any. */
function addTooltip(target, describe) {
  target.addEventListener('pointermove', event => {
    const lines = describe(event.offsetX, event.offsetY);
    tooltip.hidden = !lines;
    if (!lines) return;
    tooltip.replaceChildren(...lines.map(line => element('div', {}, line)));
    tooltip.style.left = '0';
    const beside = (at, size, room) => `${Math.max(0, at + 14 + size < room ? at + 14 : at - 14 - size)}px`;
    tooltip.style.top = beside(event.clientY, tooltip.offsetHeight, innerHeight);
    tooltip.style.left = beside(event.clientX, tooltip.offsetWidth, innerWidth - 16);
  });
  target.addEventListener('pointerleave', () => { tooltip.hidden = true; });
}

/** Gives a test of lower-case text: does it hold every word of the query? Either slash will do. */
function matcher(query) {
  const words = query.toLowerCase().replaceAll('\\', '/').split(/\s+/).filter(Boolean);
  return text => words.every(word => text.includes(word));
}
