
// Turns the rows that UsagePage wrote into items, the folders that hold them, and runs.

const newFolder = (name, parent) => ({name, parent, children: [], size: 0, loadedSize: 0, candidateSize: 0});
const root = newFolder('All', null);
const foldersByPath = new Map([['', root]]);

function folderAt(path) {
  let folder = foldersByPath.get(path);
  if (folder) return folder;
  folder = root;
  let reached = '';
  for (const name of path.split('/')) {
    reached = folder === root ? name : `${reached}/${name}`;
    if (!foldersByPath.has(reached)) {
      foldersByPath.set(reached, Object.assign(newFolder(name, folder), {path: reached}));
      folder.children.push(foldersByPath.get(reached));
    }
    folder = foldersByPath.get(reached);
  }
  return folder;
}

const items = data.items.map(([prefix, leaf, path, suffixes, container, size]) => {
  const item = {
    name: data.texts[prefix] + leaf,
    leaf,
    parent: folderAt(data.texts[path]),
    // Those of a package's files, the header's first and with spaces between them. Empty for any other file.
    suffixes: data.texts[suffixes],
    container: data.texts[container],
    size,
    runs: 0,
    // The rest is set by followRun.
    use: 'untouched', loadedSize: 0, candidateSize: 0, order: Infinity, micros: undefined, why: undefined, by: undefined,
    searched: undefined,
  };
  item.parent.children.push(item);
  for (let folder = item.parent; folder; folder = folder.parent) folder.size += size;
  return item;
});

const runs = data.timelines.map((opens, i) => ({
  timed: data.logs[i].trace,
  opens: opens.map(([item, size, candidate, at], n) => ({item: items[item], file: data.openedFiles[i][n], size, candidate, at})),
  loads: data.loads[i].map(([item, why, by]) => ({item: items[item], why: data.texts[why], by: items[by]})),
}));
for (const run of runs) run.loads.forEach(({item}) => item.runs++);

/** All runs as one, with no times. The first run that has an item gives its place and its cause. */
function mergedRun() {
  const opens = new Map();
  for (const open of runs.flatMap(run => run.opens)) {
    if (!opens.has(open.file)) opens.set(open.file, {...open, at: opens.size + 1});
    opens.get(open.file).candidate &&= open.candidate;
  }
  const loads = new Map();
  for (const load of runs.flatMap(run => run.loads)) {
    if (!loads.has(load.item)) loads.set(load.item, load);
  }
  return {timed: false, opens: [...opens.values()], loads: [...loads.values()]};
}

/** Makes every item and folder tell of this run. */
function followRun(run) {
  for (const folder of foldersByPath.values()) folder.loadedSize = folder.candidateSize = 0;
  for (const item of items) {
    Object.assign(item, {use: 'untouched', loadedSize: 0, candidateSize: 0, order: Infinity, micros: undefined, why: undefined, by: undefined});
  }
  run.loads.forEach(({item, why, by}, i) => Object.assign(item, {order: i + 1, why, by}));
  for (const {item, size, candidate, at} of run.opens) {
    if (item.use !== 'loaded') item.use = candidate ? 'candidate' : 'loaded';
    if (run.timed) item.micros ??= at;
    for (let node = item; node; node = node.parent) node[candidate ? 'candidateSize' : 'loadedSize'] += size;
  }
}

/** The paths of an item's files. */
const pathsOf = item => item.suffixes.split(' ').map(suffix => (item.parent === root ? '' : `${item.parent.path}/`) + item.leaf + suffix);

function isInside(node, folder) {
  while (node && node !== folder) node = node.parent;
  return node === folder;
}

/** The nodes that lead to this one along a field, such as "parent" or "by", and then itself. */
function chainTo(node, field) {
  const chain = [];
  for (; node; node = node[field]) chain.push(node);
  return chain.reverse();
}
