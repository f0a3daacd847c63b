
// Fills the page. The treemap's folder, the timeline's stretch and the controls all narrow the one table of items.

const USES = ['loaded', 'candidate', 'untouched'];
const USE_TITLES = {loaded: 'Loaded', candidate: 'Candidates', untouched: 'Untouched'};
const CAUSES = {
  imported: by => `imported by ${by}`,
  importedByLater: by => `imported by ${by}, which is logged later`,
  softReference: by => `soft reference in ${by}`,
  requested: () => 'asked for by the game',
};
const REASONS = {
  deleted: by => `deleted by ${by}`,
  imported: by => `imported by ${by}`,
  unmatched: () => 'in the log, but not in this build',
  notFound: () => 'looked for, and not found',
};

const shownUses = USES.filter(use => use !== 'candidate' || data.total.candidate.files > 0);
const sum = (tally, measure) => USES.reduce((total, use) => total + tally[use][measure], 0);
// The folder that the containers share tells nothing, and would push their names out of a column.
const sharedFolder = data.containers.map(row => row.name.slice(0, row.name.lastIndexOf('/') + 1))
  .filter(Boolean).sort((a, b) => a.length - b.length)[0] ?? '';
const shortName = name => name.startsWith(sharedFolder) ? name.slice(sharedFolder.length) : name;
const key = (kind, text) => element('span', {className: `key ${kind}`}, text);
const link = (text, onclick) => element('button', {className: 'link', onclick}, text);
const textColumn = (title, width, text) => ({title, width, cell: text, key: row => text(row).toLowerCase()});
const sizeColumn = (title, size) => ({title, width: '100px', numeric: true, cell: row => formatSize(size(row)), key: size});

function whyOf(item) {
  if (item.use === 'untouched') return '';
  if (item.use === 'candidate') return `in a range that was read${item.by ? `; ${CAUSES[item.why](item.by.name)}` : ''}`;
  return CAUSES[item.why](item.by?.name);
}

function sizesOf(node) {
  const candidates = node.candidateSize > 0 ? `, ${formatShare(node.candidateSize, node.size)} in candidates` : '';
  return `${formatSize(node.size)}, ${formatShare(node.loadedSize, node.size)} loaded${candidates}`;
}

const view = {folder: root, stretch: null};

const table = new Table(byId('items'), [
  {title: 'Order', width: '84px', numeric: true, ascending: true, key: item => item.order,
    cell: item => item.runs > 0 ? formatNumber(item.order) : ''},
  runs.some(run => run.timed) && {title: 'Time', width: '92px', numeric: true, ascending: true,
    key: item => item.micros ?? Infinity, cell: item => typeof item.micros === 'number' ? Timeline.formatTime(item.micros) : ''},
  textColumn('Name', 'minmax(0, 5fr)', item => item.name),
  {title: 'Use', width: '112px', cell: item => key(item.use, item.use), key: item => USES.indexOf(item.use)},
  runs.length > 1 && {title: 'Runs', width: '70px', numeric: true, cell: item => `${item.runs}`, key: item => item.runs},
  sizeColumn('Size', item => item.size),
  textColumn('Container', 'minmax(0, 4fr)', item => shortName(item.container)),
  textColumn('Why (inferred)', 'minmax(0, 5fr)', whyOf),
].filter(Boolean), {onSelect: showDetail});

const timeline = new Timeline(byId('timeline'), opens => {
  view.stretch = new Set(opens.map(open => open.item));
  filter();
});

const treemap = new Treemap(byId('treemap'), {
  label: node => node.leaf ?? node.name,
  shares: node => [['accent', node.loadedSize], ['warning', node.candidateSize]],
  describe: node => node.children ? [node.path, sizesOf(node)] : [node.name, sizesOf(node), whyOf(node)],
  onClick: nodes => {
    // To enter a folder that already fills the map would change nothing.
    const node = nodes.find(each => each.size < 0.95 * view.folder.size) ?? nodes.at(-1);
    if (node.children) enter(node); else showDetail(node);
  },
});

function filter() {
  const query = byId('search').value;
  const matches = matcher(query);
  const use = byId('use').value;
  const container = data.containers[byId('container').value]?.name;
  const rows = items.filter(item => (!use || item.use === use)
    && (container === undefined || item.container === container)
    && (!view.stretch || view.stretch.has(item))
    && isInside(item, view.folder)
    && (!query || matches(item.searched ??= `${item.name} ${pathOf(item)}`.toLowerCase())));
  table.show(rows);
  byId('count').textContent = `${formatNumber(rows.length)} of ${formatNumber(items.length)}, `
    + formatSize(rows.reduce((size, item) => size + item.size, 0))
    + (view.folder === root ? '' : `, in ${view.folder.path}`)
    + (view.stretch ? ', in the selected stretch' : '');
  byId('clear').hidden = !(query || use || container !== undefined || view.stretch || view.folder !== root);
}

function enter(folder) {
  view.folder = folder;
  byId('crumbs').replaceChildren(...chainTo(folder, 'parent').map(step => link(step.name, () => enter(step))));
  treemap.show(folder);
  filter();
}

function showAll(use = '') {
  byId('search').value = byId('container').value = '';
  byId('use').value = use;
  view.stretch = null;
  timeline.deselect();
  enter(root);
}

function showDetail(item) {
  const chain = chainTo(item, 'by');
  const shown = chain.slice(-200);
  const steps = shown.map(step => element('li', {},
    link(step.name, () => showDetail(step)), ' ', element('span', {className: 'muted'}, whyOf(step))));
  byId('detail').replaceChildren(
    element('h2', {}, item.name),
    element('p', {className: 'muted'}, `${pathOf(item)} in ${item.container}: ${sizesOf(item)}`),
    item.use === 'untouched'
      ? element('p', {}, 'No log has it.')
      : element('ol', {start: chain.length - shown.length + 1}, ...steps));
  byId('detail').hidden = false;
  byId('detail').scrollIntoView({block: 'nearest'});
  table.mark(item);
}

function showHeading() {
  byId('title').textContent = runs.length === 1 ? 'What the run loaded' : `What ${runs.length} runs loaded`;
  byId('logs').textContent = data.logs.map(({name, lines, unmatched}) => name
    + (unmatched > 0 ? ` (${formatNumber(unmatched)} of its ${formatNumber(lines)} lines name nothing in this build)` : '')).join(', ');
  byId('doubt').hidden = !shownUses.includes('candidate');
  byId('unmarked').hidden = data.logs.every(log => log.trace);
  const card = (title, figure, note, onclick) => element('button', {className: 'card', onclick},
    title, element('strong', {}, figure), element('span', {className: 'muted'}, note));
  const idle = data.patchNeverLoaded;
  byId('cards').append(
    ...shownUses.map(use => card(
      key(use, USE_TITLES[use]),
      formatSize(data.total[use].size),
      `${formatShare(data.total[use].size, sum(data.total, 'size'))}, ${formatCount(data.total[use].packages, 'package')}`,
      () => showAll(use))),
    card(key(idle.length > 0 ? 'fault' : 'untouched', 'Patch content never loaded'),
      formatSize(idle.reduce((size, file) => size + file.size, 0)), formatCount(idle.length, 'file'),
      () => byId('idle-title').scrollIntoView()),
    card(key(data.missing.length > 0 ? 'fault' : 'untouched', 'Asked for but missing'),
      formatNumber(data.missing.length), 'files and packages', () => byId('missing-title').scrollIntoView()));
}

function useBar(tally) {
  return element('span', {className: 'bar'}, ...['loaded', 'candidate'].map(use => {
    const part = element('span', {className: use});
    part.style.width = `${100 * tally[use].size / Math.max(1, sum(tally, 'size'))}%`;
    return part;
  }));
}

function showList(id, title, rows, columns) {
  byId(`${id}-title`).textContent = rows.length > 0 ? title : `${title}: none`;
  if (rows.length > 0) new Table(byId(id), columns, {visible: 10}).show(rows);
}

function showLists() {
  new Table(byId('containers'), [
    textColumn('Container', 'minmax(0, 2fr)', row => shortName(row.name)),
    {title: 'Use', width: 'minmax(0, 1fr)', cell: useBar, key: row => row.loaded.size / Math.max(1, sum(row, 'size'))},
    ...shownUses.flatMap(use => [
      {...sizeColumn(USE_TITLES[use], row => row[use].size), width: '124px'},
      {title: 'packages', width: '108px', numeric: true, cell: row => formatNumber(row[use].packages), key: row => row[use].packages},
    ]),
  ], {visible: 10}).show(data.containers.filter(row => sum(row, 'files') > 0));
  showList('idle', 'Patch content never loaded', data.patchNeverLoaded, [
    textColumn('Path', 'minmax(0, 2fr)', file => file.path),
    sizeColumn('Size', file => file.size),
    textColumn('Container', 'minmax(0, 1fr)', file => shortName(file.container)),
    textColumn('Overridden by', 'minmax(0, 1fr)', file => shortName(file.overriddenBy ?? '')),
  ]);
  showList('missing', 'Asked for but missing', data.missing, [
    textColumn('Name', 'minmax(0, 1fr)', each => each.name),
    textColumn('Reason', 'minmax(0, 1fr)', each => REASONS[each.reason](each.by)),
  ]);
}

byId('run').append(...data.logs.map((log, i) => element('option', {value: i}, log.name)));
byId('run').hidden = runs.length === 1;
byId('run').onchange = () => {
  view.stretch = null;
  timeline.show(runs[byId('run').value]);
  filter();
};
byId('container').append(...data.containers.flatMap((row, i) => sum(row, 'files') > 0 ? element('option', {value: i}, shortName(row.name)) : []));
for (const id of ['search', 'use', 'container']) byId(id).addEventListener(id === 'search' ? 'input' : 'change', filter);
byId('clear').onclick = () => showAll();

showHeading();
showLists();
timeline.show(runs[0]);
table.sortBy(0);
showAll();
