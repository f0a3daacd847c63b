
// Fills the page. The treemap's folder, the timeline's stretch and the controls all narrow the one table of items.

const USES = ['loaded', 'candidate', 'untouched'];
const USE_TITLES = {loaded: 'Loaded', candidate: 'Candidates', untouched: 'Untouched'};
const CAUSES = {
  imported: by => `imported by ${by}`,
  importedByLater: by => `imported by ${by}, which is logged later`,
  softReference: by => `soft reference in ${by}`,
  probableSoftReference: by => `probable soft reference in ${by}`,
  requested: () => 'asked for by the game',
};
const REASONS = {
  deleted: by => `deleted by ${by}`,
  imported: by => `imported by ${by}`,
  unmatched: () => 'in the log, but not in this build',
  notFound: () => 'looked for, and not found',
};

// The lists below the table do not follow the choice of a run.
const IN_ALL_RUNS = runs.length > 1 ? ', in all runs' : '';
const shownUses = USES.filter(use => use !== 'candidate' || data.total.candidate.files > 0);
const sum = (tally, measure) => USES.reduce((total, use) => total + tally[use][measure], 0);
// The folder that the containers share tells nothing, and would push their names out of a column.
const sharedFolder = data.containers.map(row => row.name.slice(0, row.name.lastIndexOf('/') + 1))
  .filter(Boolean).sort((a, b) => a.length - b.length)[0] ?? '';
const shortName = name => name.startsWith(sharedFolder) ? name.slice(sharedFolder.length) : name;
const key = (kind, text) => element('span', {className: `key ${kind}`}, text);
const link = (text, onclick) => element('button', {className: 'link', onclick}, text);
const textColumn = (title, width, text) => ({title, width, cell: text, key: row => text(row).toLowerCase()});
const pathColumn = (title, width, path) => ({...textColumn(title, width, path), cell: row => pathCell(path(row))});
const sizeColumn = (title, size) => ({title, width: '96px', numeric: true, cell: row => formatSize(size(row)), key: size});

function whyOf(item) {
  if (item.use === 'untouched') return '';
  if (item.use === 'candidate') return `in a range that was read${item.by ? `; ${CAUSES[item.why](item.by.name)}` : ''}`;
  return CAUSES[item.why](item.by?.name);
}

function sizesOf(node) {
  const candidates = node.candidateSize > 0 ? `, ${formatShare(node.candidateSize, node.size)} in candidates` : '';
  return `${formatSize(node.size)}, ${formatShare(node.loadedSize, node.size)} loaded${candidates}`;
}

// A stretch has its range in words, and the bytes that were opened in it by item.
const view = {folder: root, stretch: null, detail: null};
const openedSize = item => view.stretch ? view.stretch.sizes.get(item) : item.loadedSize + item.candidateSize;

const table = new Table(byId('items'), [
  {title: 'Order', width: '80px', numeric: true, ascending: true, key: item => item.order,
    cell: item => item.use === 'untouched' ? '' : formatNumber(item.order)},
  runs.some(run => run.timed) && {title: 'Time', width: '84px', numeric: true, ascending: true,
    key: item => item.micros ?? Infinity, cell: item => item.micros === undefined ? '' : Timeline.formatTime(item.micros)},
  pathColumn('Name', 'minmax(0, 5fr)', item => item.name),
  {title: 'Use', width: '108px', cell: item => key(item.use, item.use), key: item => USES.indexOf(item.use)},
  runs.length > 1 && {title: 'Runs', width: '70px', numeric: true, cell: item => `${item.runs}`, key: item => item.runs},
  sizeColumn('Size', item => item.size),
  sizeColumn('Opened', openedSize),
  pathColumn('Container', 'minmax(0, 4fr)', item => shortName(item.container)),
  textColumn('Why (inferred)', 'minmax(0, 5fr)', whyOf),
].filter(Boolean), {onSelect: showDetail});

const timeline = new Timeline(byId('timeline'), stretch => {
  view.stretch = stretch && {range: stretch.range, sizes: new Map()};
  for (const {item, size} of stretch?.opens ?? []) view.stretch.sizes.set(item, (view.stretch.sizes.get(item) ?? 0) + size);
  filter();
});

const treemap = new Treemap(byId('treemap'), {
  label: node => node.leaf ?? node.name,
  shares: node => [['accent', node.loadedSize], ['warning', node.candidateSize]],
  describe: node => node.children ? [node.path, sizesOf(node)] : [node.name, sizesOf(node), whyOf(node)],
  onFolder: enter,
  onFile: showDetail,
  onUp: () => enter(view.folder.parent ?? root),
});

function filter() {
  const query = byId('search').value;
  const matches = matcher(query);
  const use = byId('use').value;
  const container = byId('container').value;
  const rows = items.filter(item => (!use || item.use === use)
    && (!container || item.container === container)
    && (!view.stretch || view.stretch.sizes.has(item))
    && isInside(item, view.folder)
    && (!query || matches(item.searched ??= `${item.name} ${pathsOf(item).join(' ')}`.toLowerCase())));
  table.show(rows);
  if (view.detail && !rows.includes(view.detail)) closeDetail();
  const total = size => formatSize(rows.reduce((bytes, item) => bytes + size(item), 0));
  byId('count').textContent = `${formatNumber(rows.length)} of ${formatNumber(items.length)}, `
    + (view.stretch ? `${total(openedSize)} opened ${view.stretch.range}` : total(item => item.size))
    + (view.folder === root ? '' : `, in ${view.folder.path}`);
  byId('clear').hidden = !(query || use || container || view.stretch || view.folder !== root);
  rememberFilters({query, use, container, folder: view.folder.path ?? '', run: byId('run').value});
}

function enter(folder) {
  view.folder = folder;
  replaceKeepingFocus(byId('crumbs'), ...chainTo(folder, 'parent').map(step => link(step.name, () => enter(step))));
  treemap.show(folder);
  filter();
}

/** Sets every filter, and drops those that are not given. */
function setFilters({query = '', use = '', container = '', folder = ''}) {
  byId('search').value = query;
  choose(byId('use'), use);
  choose(byId('container'), container);
  view.stretch = null;
  timeline.deselect();
  enter(foldersByPath.get(folder) ?? root);
}

/** Makes the cards, both charts and the table follow the chosen run. The caller draws the last two again. */
function chooseRun() {
  const run = runs[byId('run').value] ?? mergedRun();
  followRun(run);
  view.stretch = null;
  closeDetail();
  timeline.show(run);
  showCards();
}

function showDetail(item) {
  view.detail = item;
  const chain = chainTo(item, 'by');
  const shown = chain.slice(-200);
  const steps = shown.map(step => element('li', {},
    link(step.name, () => showDetail(step)), ' ', element('span', {className: 'muted'}, whyOf(step))));
  replaceKeepingFocus(byId('detail'),
    element('header', {}, element('h2', {}, item.name), link('Close', closeDetail)),
    element('p', {className: 'muted'}, `${pathsOf(item).join(', ')} in ${item.container}: ${sizesOf(item)}`),
    item.use === 'untouched'
      ? element('p', {}, item.runs === 0 ? 'No log has it.' : 'This run did not load it.')
      : element('ol', {start: chain.length - shown.length + 1}, ...steps));
  byId('detail').hidden = false;
  byId('detail').scrollIntoView({block: 'nearest'});
  table.mark(item);
}

function closeDetail() {
  if (byId('detail').contains(document.activeElement)) table.focus();
  view.detail = null;
  byId('detail').hidden = true;
  byId('detail').replaceChildren();
  table.mark(undefined);
}

function showHeading() {
  byId('title').textContent = runs.length === 1 ? 'What the run loaded' : `What ${runs.length} runs loaded`;
  byId('logs').textContent = data.logs.map(({name, lines, unmatched}) => name
    + (unmatched > 0 ? ` (${formatNumber(unmatched)} of its ${formatNumber(lines)} lines name nothing in this build)` : '')).join(', ');
  byId('doubt').hidden = !shownUses.includes('candidate');
  byId('unmarked').hidden = data.logs.every(log => log.trace);
}

function showCards() {
  const scope = runs.length > 1 && byId('run').value !== 'all' ? ` in run ${Number(byId('run').value) + 1}` : '';
  const card = (title, figure, note, onclick) => element('button', {className: 'card', onclick},
    title, element('strong', {}, figure), element('span', {className: 'muted'}, note));
  const sizes = {loaded: root.loadedSize, candidate: root.candidateSize, untouched: root.size - root.loadedSize - root.candidateSize};
  const packages = use => items.reduce((count, item) => count + (item.use === use && item.suffixes !== ''), 0);
  const unloaded = data.patchNeverLoaded.filter(file => file.loaded === 'no');
  const unknown = data.patchNeverLoaded.filter(file => file.loaded === 'unknown');
  byId('cards').replaceChildren(
    ...shownUses.map(use => card(
      key(use, USE_TITLES[use] + scope),
      formatSize(sizes[use]),
      `${formatShare(sizes[use], root.size)}, ${formatCount(packages(use), 'package')}`,
      () => setFilters({use}))),
    card(key(unloaded.length > 0 ? 'fault' : unknown.length > 0 ? 'candidate' : 'untouched', 'Patch content never loaded'),
      unloaded.length === 0 && unknown.length > 0 ? 'unknown' : formatSize(unloaded.reduce((size, file) => size + file.size, 0)),
      [
        (unloaded.length > 0 || unknown.length === 0) && formatCount(unloaded.length, 'file'),
        unknown.length > 0 && `${formatCount(unknown.length, 'file')} unknown`,
      ].filter(Boolean).join(', ') + IN_ALL_RUNS,
      () => byId('idle-title').focus()),
    card(key(data.missing.length > 0 ? 'fault' : 'untouched', 'Asked for but missing'),
      formatNumber(data.missing.length), `files and packages${IN_ALL_RUNS}`, () => byId('missing-title').focus()));
}

function useBar(tally) {
  return element('span', {className: 'bar'}, ...['loaded', 'candidate'].map(use => {
    const part = element('span', {className: use});
    part.style.width = `${100 * tally[use].size / Math.max(1, sum(tally, 'size'))}%`;
    return part;
  }));
}

function showList(id, title, rows, columns) {
  byId(`${id}-title`).textContent = title + IN_ALL_RUNS + (rows.length > 0 ? '' : ': none');
  if (rows.length > 0) new Table(byId(id), columns, {visible: 10}).show(rows);
}

function showLists() {
  byId('containers-title').textContent = `Containers${IN_ALL_RUNS}`;
  new Table(byId('containers'), [
    pathColumn('Container', 'minmax(0, 2fr)', row => shortName(row.name)),
    {title: 'Use', width: 'minmax(0, 1fr)', cell: useBar, key: row => row.loaded.size / Math.max(1, sum(row, 'size'))},
    ...shownUses.flatMap(use => [
      {...sizeColumn(USE_TITLES[use], row => row[use].size), width: '124px'},
      {title: 'packages', width: '108px', numeric: true, cell: row => formatNumber(row[use].packages), key: row => row[use].packages},
    ]),
  ], {visible: 10}).show(data.containers.filter(row => sum(row, 'files') > 0));
  showList('idle', 'Patch content never loaded', data.patchNeverLoaded, [
    pathColumn('Path', 'minmax(0, 2fr)', file => file.path),
    sizeColumn('Size', file => file.size),
    pathColumn('Container', 'minmax(0, 1fr)', file => shortName(file.container)),
    textColumn('Remark', 'minmax(0, 1fr)', file => file.loaded === 'unknown'
      ? 'unknown: only a candidate'
      : file.overriddenBy ? `overridden by ${shortName(file.overriddenBy)}` : ''),
  ]);
  showList('missing', 'Asked for but missing', data.missing, [
    pathColumn('Name', 'minmax(0, 1fr)', each => each.name),
    textColumn('Reason', 'minmax(0, 1fr)', each => REASONS[each.reason](each.by)),
  ]);
}

if (runs.length > 1) byId('run').append(element('option', {value: 'all'}, `All ${runs.length} runs`));
byId('run').append(...data.logs.map((log, i) => element('option', {value: i}, `Run ${i + 1}: ${log.name}`)));
byId('run').hidden = runs.length === 1;
byId('run').onchange = () => {
  chooseRun();
  enter(view.folder);
};
byId('container').append(...data.containers.flatMap(row => sum(row, 'files') > 0 ? element('option', {value: row.name}, shortName(row.name)) : []));
byId('search').oninput = byId('use').onchange = byId('container').onchange = filter;
addKeys(byId('search'), {Enter: () => table.selectFirst()});
byId('clear').onclick = () => {
  byId('search').focus();
  setFilters({});
};
addEventListener('keydown', event => {
  if (event.key === 'Escape') closeDetail();
});

showHeading();
showLists();
choose(byId('run'), history.state?.run);
chooseRun();
table.sortBy(0);
setFilters(history.state ?? {});
