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
const withTitle = text => element('span', {title: text}, text);
const remark = file => (file.remark ?? '') + (file.importers ? `; imported by ${file.importers.join(', ')}` : '');
const fileTable = new Table(byId('files'), [
  ...costColumns,
  {title: 'Status', width: '130px', cell: file => file.status, key: file => file.status},
  {title: 'File', width: '3fr', cell: file => withTitle(file.path), key: file => file.text},
  {title: 'Size', width: '95px', numeric: true, cell: file => formatSize(file.size || file.oldSize), key: file => file.size || file.oldSize},
  {title: 'Remark', width: '2fr', cell: file => withTitle(remark(file))},
]);
const groupTable = new Table(byId('groups'), [
  ...costColumns,
  {title: 'Files', width: '80px', numeric: true, cell: group => formatNumber(group.files), key: group => group.files},
  {title: 'Name', width: '1fr', cell: group => withTitle(group.name || '/'), key: group => group.name},
]);
const map = new Treemap(byId('map'), {
  shares: node => [...node.colors],
  describe: node => [
    node.path ?? node.name,
    `${formatSize(node.size)}, ${formatShare(node.size, data.patchSize)} of the patch`,
    ...node.file ? [node.file.status, remark(node.file)].filter(Boolean) : [],
  ],
  onClick: nodes => enter([...trail, ...nodes.filter(node => node.children && !trail.includes(node))]),
});

function enter(folders) {
  trail = folders;
  byId('crumbs').replaceChildren(...trail.map((folder, index) =>
    element('button', {className: 'link', onclick: () => enter(trail.slice(0, index + 1))}, folder.name)));
  map.show(trail.at(-1));
  list();
}

/** The files that the card, the folder and the filter leave, or their groups. */
function list() {
  const grouping = byId('grouping').value;
  const matches = matcher(byId('search').value);
  const folder = trail.at(-1).path.toLowerCase();
  const files = data.files.filter(file => (!status || file.status === status) && file.text.startsWith(folder) && matches(file.text));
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

function card(name, files) {
  const choose = () => {
    status = status === name ? null : name;
    for (const other of byId('counts').children) other.ariaPressed = other === button && status !== null;
    list();
  };
  const button = element('button', {className: 'card', ariaPressed: false, onclick: choose},
    element('span', {className: 'muted'}, name),
    element('strong', {}, formatNumber(files.length)),
    element('span', {className: 'muted'}, `${formatSize(sum(files, 'cost'))} in the patch`));
  return button;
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
    element('span', {className: 'muted'}, `${formatCount(cause.files, 'file')}, ${formatSize(cause.size)} ${cause.inPatch ? 'of the patch' : 'left out'}`)),
  element('p', {}, cause.text))));
byId('legend').append(...LEGEND.map(swatch));
byId('why').hidden = data.causes.length === 0;
byId('where').hidden = data.patchSize === 0;
byId('list').hidden = data.files.length === 0;
byId('grouping').onchange = byId('search').oninput = list;
enter(trail);
