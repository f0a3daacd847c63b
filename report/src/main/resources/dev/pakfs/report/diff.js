'use strict';
// The page of "pakfs diff --html". Its data is what --json prints.

const COLORS = {
  'changed': 'accent', 'added': 'accent', 'barely changed': 'danger', 'renamed': 'warning',
};
const LEGEND = [['accent', 'changed or added'], ['danger', 'barely changed'], ['warning', 'renamed'], ['neutral', 'carried along']];
const STATUSES = ['changed', 'barely changed', 'added', 'renamed', 'removed', 'carried', 'recompressed', 'moved', 'identical'];

for (const file of data.files) {
  if (file.differingBytes) file.status = 'barely changed';
  file.text = `${file.path} ${file.package ?? ''} ${file.oldPath ?? ''}`.toLowerCase();
}
const sum = (rows, field) => rows.reduce((total, row) => total + row[field], 0);
let status = null;
let trail = [folderTree()];

/** Each node has its bytes by colour. A chain of folders with one child each is one node. */
function folderTree() {
  const node = (name, path) => ({name, path, size: 0, colors: new Map()});
  const root = {...node('all', ''), children: new Map()};
  for (const file of data.files.filter(file => file.cost > 0)) {
    const chain = [root];
    for (const name of file.path.split('/').slice(0, -1)) {
      const parent = chain.at(-1);
      const key = name.toLowerCase();
      if (!parent.children.has(key)) parent.children.set(key, {...node(name, `${parent.path}${name}/`), children: new Map()});
      chain.push(parent.children.get(key));
    }
    const leaf = {...node(file.path.split('/').at(-1), file.path), file};
    chain.at(-1).children.set(`/${leaf.name}`, leaf);
    const color = COLORS[file.status];
    for (const part of [...chain, leaf]) {
      part.size += file.cost;
      if (color) part.colors.set(color, (part.colors.get(color) ?? 0) + file.cost);
    }
  }
  const finish = folder => {
    if (!folder.children) return folder;
    folder.children = [...folder.children.values()].map(finish).sort((a, b) => b.size - a.size);
    const [only, other] = folder.children;
    return folder !== root && !other && only.children ? {...only, name: `${folder.name}/${only.name}`} : folder;
  };
  return finish(root);
}

const costColumns = [
  {title: 'Cost', width: '95px', numeric: true, cell: row => formatSize(row.cost), key: row => row.cost},
  {title: 'Share', width: '70px', numeric: true, cell: row => formatShare(row.cost, data.patchSize)},
];
const remark = file => (file.remark ?? '') + (file.importers ? `; imported by ${file.importers.join(', ')}` : '');
// A removed file has no new size, so its row shows what it had.
const sizeOf = file => file.status === 'removed' ? file.oldSize : file.size;
const fileTable = new Table(byId('files'), [
  ...costColumns,
  {title: 'Status', width: '120px', cell: file => file.status, key: file => file.status},
  {title: 'File', width: 'minmax(0, 2fr)', cell: file => pathCell(file.path), key: file => file.text},
  {title: 'Size', width: '95px', numeric: true, cell: file => formatSize(sizeOf(file)), key: sizeOf},
  {title: 'Remark', width: 'minmax(0, 1fr)', cell: remark},
], {onSelect: showDetail});
const groupTable = new Table(byId('groups'), [
  ...costColumns,
  {title: 'Files', width: '80px', numeric: true, cell: group => formatNumber(group.files), key: group => group.files},
  {title: 'Name', width: 'minmax(0, 1fr)', cell: group => pathCell(group.name || '/'), key: group => group.name},
], {onSelect: group => showDetailPanel(group.name || '/', `${formatCount(group.files, 'file')}, ${formatSize(group.cost)} in the patch`)});
const shownTable = () => byId('grouping').value === 'files' ? fileTable : groupTable;
const map = new Treemap(byId('map'), {
  shares: node => [...node.colors],
  describe: node => [
    node.path ?? node.name,
    `${formatSize(node.size)}, ${formatShare(node.size, data.patchSize)} of the patch`,
    ...node.file ? [node.file.status, remark(node.file)].filter(Boolean) : [],
  ],
  onFolder: folder => enter(folder.path),
  onFile: node => showDetail(node.file),
  onUp: () => enter(trail.at(-2)?.path ?? ''),
});

/** Goes down from the root as far as there are folders on the way to this path. */
function enter(path) {
  trail = [trail[0]];
  const leadsThere = node => node.children && path.toLowerCase().startsWith(node.path.toLowerCase());
  for (let next; next = trail.at(-1).children.find(leadsThere);) trail.push(next);
  replaceKeepingFocus(byId('crumbs'), ...trail.map(folder =>
    element('button', {className: 'link', onclick: () => enter(folder.path)}, folder.name)));
  map.show(trail.at(-1));
  list();
}

/** Lists the files that the card, the folder and the filter leave, or their groups. */
function list() {
  const grouping = byId('grouping').value;
  const query = byId('search').value;
  const matches = matcher(query);
  const folder = trail.at(-1).path.toLowerCase();
  const files = data.files.filter(file => (!status || file.status === status) && file.text.startsWith(folder) && matches(file.text));
  const valueQuery = byId('inside-search').value;
  rememberFilters({grouping, query, valueQuery, folder, status});
  showInside(files, matcher(valueQuery));
  closeDetail();
  for (const card of byId('counts').children) card.ariaPressed = card.value === status;
  byId('files').hidden = grouping !== 'files';
  byId('groups').hidden = grouping === 'files';
  byId('total').textContent = `${formatCount(files.length, 'file')}, ${formatSize(sum(files, 'cost'))}`;
  if (grouping === 'files') return fileTable.show(files);
  const groups = new Map();
  for (const file of files.filter(file => file.cost > 0)) {
    const name = grouping === 'packages' ? file.package ?? file.path : file.path.split('/').slice(0, -1).join('/');
    const group = groups.get(name.toLowerCase()) ?? {name, files: 0, cost: 0};
    groups.set(name.toLowerCase(), {...group, files: group.files + 1, cost: group.cost + file.cost});
  }
  groupTable.show([...groups.values()].sort((a, b) => b.cost - a.cost));
}

function showDetail(file) {
  const sizes = ['added', 'removed'].includes(file.status) || file.size === file.oldSize
    ? formatSize(sizeOf(file))
    : `from ${formatSize(file.oldSize)} to ${formatSize(file.size)}`;
  showDetailPanel(file.path, [`${file.status} in ${file.container}`, sizes, remark(file)].filter(Boolean).join('; '));
  fileTable.mark(file);
}

function showDetailPanel(title, text) {
  byId('detail').replaceChildren(
    element('header', {}, element('h2', {}, title), element('button', {className: 'link', onclick: closeDetail}, 'Close')),
    element('p', {className: 'muted'}, text));
  byId('detail').hidden = false;
  byId('detail').scrollIntoView({block: 'nearest'});
}

function closeDetail() {
  if (byId('detail').contains(document.activeElement)) shownTable().focus();
  byId('detail').hidden = true;
  shownTable().mark(undefined);
}

function card(name, files) {
  const toggle = () => {
    status = status === name ? null : name;
    list();
  };
  return element('button', {className: 'card', value: name, onclick: toggle},
    element('span', {className: 'muted'}, name),
    element('strong', {}, formatNumber(files.length)),
    element('span', {className: 'muted'}, `${formatSize(sum(files, 'cost'))} in the patch`));
}

function swatch([color, meaning]) {
  const box = element('i');
  box.style.background = `var(--${color})`;
  return element('span', {}, box, meaning);
}

const describeBuild = build => `${build.name} (${formatCount(build.files, 'file')}, ${formatSize(build.size)})`;
byId('headline').textContent = data.added + data.removed + data.changed + data.renamed === 0
  ? 'No content changed'
  : `The patch takes ${data.estimated ? 'about ' : ''}${formatSize(data.patchSize)}`;
byId('builds').textContent = `From ${describeBuild(data.old)} to ${describeBuild(data.new)}`;
byId('counts').append(...STATUSES
  .map(name => [name, data.files.filter(file => file.status === name)])
  .filter(([, files]) => files.length > 0)
  .map(([name, files]) => card(name, files)));
byId('causes').append(...data.causes.map(cause => element('div', {className: 'cause'},
  element('div', {},
    element('strong', {}, cause.cause.replace('-', ' ')),
    // A cause that concerns the whole build counts no files.
    element('span', {className: 'muted', hidden: cause.files === 0},
      `${formatCount(cause.files, 'file')}, ${formatSize(cause.size)} ${cause.inPatch ? 'of the patch' : 'left out'}`)),
  element('p', {}, cause.text))));
byId('legend').append(...LEGEND.map(swatch));
byId('why').hidden = data.causes.length === 0;
byId('where').hidden = data.patchSize === 0;
byId('list').hidden = data.files.length === 0;
byId('grouping').onchange = byId('search').oninput = byId('inside-search').oninput = list;
addKeys(byId('inside-search'), {Enter: () => valueTable.selectFirst()});
addKeys(byId('search'), {Enter: () => shownTable().selectFirst()});
addEventListener('keydown', event => {
  if (event.key !== 'Escape') return;
  if (byId('value').contains(document.activeElement)) valueTable.focus();
  showValue(null);
  closeDetail();
});

const remembered = history.state ?? {};
choose(byId('grouping'), remembered.grouping);
byId('search').value = remembered.query ?? '';
byId('inside-search').value = remembered.valueQuery ?? '';
status = data.files.some(file => file.status === remembered.status) ? remembered.status : null;
enter(remembered.folder ?? '');
