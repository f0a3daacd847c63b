
// What "pakfs diff --deep" adds to the page: the values and textures of the files that the filters leave.

const isDeep = data.files.some(file => file.values);
const nameOf = file => file.package ?? file.path;

/** One row for each thing that changed inside a file. A row without old and new text has a note instead. */
function insideRows(file) {
  const row = (property, rest) => ({file, property, old: '', new: '', ...rest});
  return [
    ...file.values.map(value => row(value.property, value)),
    ...(file.textures ?? []).map(texture => row(texture.name, {note: `looks different, in ${texture.percent}% of the picture`})),
    ...(file.undecoded ?? []).map(name => row(name, {note: 'differs in data that pakfs does not decode'})),
    ...(file.errors ?? []).map(error => row('not compared', {note: error})),
    ...file.sameValues ? [row('', {note: 'same values in other bytes'})] : [],
  ];
}

const valueCell = (text, className) => element('span', {className: text ? className : ''}, text);
const valueTable = new Table(byId('values'), [
  {title: 'Package or file', width: 'minmax(0, 3fr)', cell: row => pathCell(nameOf(row.file)), key: row => row.file.text},
  {title: 'Property', width: 'minmax(0, 3fr)', cell: row => row.property, key: row => row.property},
  {title: 'Old', width: 'minmax(0, 3fr)', cell: row => valueCell(row.old, 'old')},
  {title: 'New', width: 'minmax(0, 4fr)', cell: row => row.note ? valueCell(row.note, 'muted') : valueCell(row.new, 'new')},
], {visible: 12, onSelect: showValue});

/** A cell cuts a long value off, so the selected row is shown whole below the table. */
function showValue(row) {
  byId('value').hidden = !row;
  if (!row) return valueTable.mark(undefined);
  const close = () => {
    valueTable.focus();
    showValue(null);
  };
  byId('value').replaceChildren(
    element('header', {},
      element('h2', {}, `${nameOf(row.file)} ${row.property}`),
      element('button', {className: 'link', onclick: close}, 'Close')),
    ...[[row.old, 'old'], [row.new, 'new'], [row.note, 'muted']]
      .filter(([text]) => text)
      .map(([text, className]) => element('pre', {className}, text)));
}

function textureFigure(file, texture) {
  const picture = (src, alt) => element('div', {}, element('img', {src, alt, loading: 'lazy'}), element('span', {className: 'muted'}, alt));
  return element('figure', {},
    picture(texture.oldPicture, 'old'),
    picture(texture.newPicture, 'new'),
    element('figcaption', {}, `${nameOf(file)}${nameOf(file).endsWith(`/${texture.name}`) ? '' : ` ${texture.name}`}`));
}

/** A row is listed if the query matches its file, or its property and values. */
function showInside(files, matches) {
  byId('inside').hidden = !isDeep;
  if (!isDeep) return;
  const rows = files.flatMap(file => file.inside ??= insideRows(file))
    .filter(row => matches(row.text ??= `${row.file.text} ${row.property} ${row.old} ${row.new} ${row.note ?? ''}`.toLowerCase()));
  valueTable.show(rows);
  showValue(null);
  const textures = [...new Set(rows.map(row => row.file))].flatMap(file => (file.textures ?? []).map(texture => [file, texture]));
  const drawn = textures.filter(([, texture]) => texture.oldPicture);
  byId('textures').replaceChildren(...drawn.map(([file, texture]) => textureFigure(file, texture)));
  const same = rows.filter(row => row.file.sameValues).length;
  byId('inside-total').textContent = [
    formatCount(rows.filter(row => row.change).length, 'value'),
    textures.length > 0 && formatCount(textures.length, 'texture') + (drawn.length < textures.length ? `, ${drawn.length} with pictures` : ''),
    same > 0 && `${formatNumber(same)} with the same values in other bytes`,
    files.length < data.files.length && `in the ${formatCount(files.length, 'file')} listed below`,
  ].filter(Boolean).join(', ');
}
