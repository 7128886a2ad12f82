// Strings from a run become text nodes here and nowhere else, so none of them can be taken for markup.
function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  for (const child of children.flat()) if (child || child === 0) element.append(child);
  return element;
}

function formatTime(ms) {
  const [scale, unit] = [[1e3, 's'], [1, 'ms'], [1e-3, 'µs']].find(([least]) => ms >= least) ?? [1e-6, 'ns'];
  return ms === 0 ? '0' : `${Number((ms / scale).toPrecision(3))} ${unit}`;
}

const formatShare = (part, whole) => `${(100 * part / whole).toFixed(part < whole / 10 ? 1 : 0)}%`;

// A table that draws only a page of its rows at a time, since a large program has tens of thousands.
function pagedTable(headings, items, cellsOf, searchTextOf, pageSize = 100) {
  const body = make('tbody', {});
  const more = make('button', {onclick: showMore});
  let matches = items;
  function showMore() {
    for (const item of matches.slice(body.rows.length, body.rows.length + pageSize))
      body.append(make('tr', {}, cellsOf(item).map(cell => make('td', {}, cell))));
    more.hidden = body.rows.length >= matches.length;
    more.textContent = `Show more (${matches.length - body.rows.length} left)`;
  }
  function search(event) {
    const wanted = event.target.value.toLowerCase();
    matches = items.filter(item => searchTextOf(item).toLowerCase().includes(wanted));
    body.replaceChildren();
    showMore();
  }
  showMore();
  const filter = make('input', {type: 'search', placeholder: 'Filter', 'aria-label': 'Filter', oninput: search});
  const head = make('thead', {}, make('tr', {}, headings.map(heading => make('th', {}, heading))));
  return make('div', {}, items.length > 10 && filter, make('table', {}, head, body), more);
}
