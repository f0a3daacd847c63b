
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

const items = data.items.map(row => {
  const [prefix, leaf, path, extension, container, size, use, loadedSize = 0, candidateSize = 0, order = Infinity, runs = 0, why] = row;
  const item = {
    name: data.texts[prefix] + leaf,
    leaf,
    parent: folderAt(data.texts[path]),
    extension: data.texts[extension],
    container: data.texts[container],
    use: data.texts[use] ?? 'untouched',
    why: data.texts[why],
    size, loadedSize, candidateSize, order, runs,
    by: undefined,
    micros: undefined,
    searched: undefined,
  };
  item.parent.children.push(item);
  for (let folder = item.parent; folder; folder = folder.parent) {
    folder.size += size;
    folder.loadedSize += loadedSize;
    folder.candidateSize += candidateSize;
  }
  return item;
});
data.items.forEach((row, i) => { items[i].by = items[row[12]]; });

const runs = data.timelines.map((opens, i) => ({
  timed: data.logs[i].trace,
  opens: opens.map(([item, size, candidate, at]) => ({item: items[item], size, candidate, at})),
}));
// The first run that has an item gives its time, as it gives its order.
for (const run of runs) {
  for (const {item, at} of run.opens) {
    if (item.micros === undefined) item.micros = run.timed ? at : null;
  }
}

const pathOf = item => (item.parent === root ? '' : `${item.parent.path}/`) + item.leaf + item.extension;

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
