const data = JSON.parse(document.getElementById('data').textContent);
const view = document.getElementById('view');
const faint = text => text && make('span', {class: 'faint'}, text);
const heading = text => view.append(make('h2', {}, text));
const compileLink = id => make('a', {href: `#methods/${id}`}, `#${id}`);

function placeLink(entry) {
  return entry.lines.length ? make('a', {href: `#source/${entry.lines[0].join('/')}`}, entry.place) : entry.place;
}

function describeLoss(bet) {
  return [`failed ${bet.failures} time${bet.failures === 1 ? '' : 's'}`, bet.lostMs && `cost ${formatTime(bet.lostMs)}`,
          bet.met && `met ${bet.met}`, bet.cause, `next code: ${bet.next}`].filter(Boolean).join('; ');
}

function betTable(bets) {
  return pagedTable(['Place', 'Bet', 'Evidence', 'Outcome', 'Code'], bets, bet => [
    [placeLink(bet), faint(bet.path)], make('span', {title: bet.name}, bet.kind), bet.evidence,
    bet.failures ? make('span', {class: 'lost'}, describeLoss(bet)) : make('span', {class: 'held'}, 'held'),
    bet.compiles.slice(0, 6).flatMap(id => [compileLink(id), ' '])],
  bet => `${bet.path} ${bet.kind} ${bet.evidence} ${bet.failures ? describeLoss(bet) : 'held'}`);
}

function remarkTable(remarks) {
  return pagedTable(['Place', 'What and why', 'Code'], remarks, remark => [
    [placeLink(remark), faint(remark.path)], make('span', {class: remark.isLeft ? 'left' : 'held'}, remark.text),
    compileLink(remark.compiles[0])], remark => `${remark.path} ${remark.text}`);
}

function heatBar(ms) {
  const bar = make('span', {class: 'heat'}, ms ? formatShare(ms, data.programMs) : '');
  if (ms) bar.style.background = `rgba(217, 72, 15, ${(0.1 + 0.6 * Math.sqrt(ms / data.time[0].ms)).toFixed(2)})`;
  return bar;
}

function timeTable() {
  const flameLink = row => data.flames.names.includes(row.frame) && make('a', {href: `#flames/${data.time.indexOf(row)}`}, 'flames');
  return pagedTable(['Share', 'Time', 'Line', 'Reason', ''], data.time, row => [
    heatBar(row.ms), formatTime(row.ms), [placeLink(row), faint(row.spentIn)], row.reasons.map(reason => make('div', {}, reason)), flameLink(row)],
    row => `${row.place} ${row.spentIn} ${row.reasons}`, 8);
}

// Each position in a source that the page holds becomes a link.
function linkPositions(text) {
  const files = new Map(data.sources.map((source, index) => [source.name.split('/').at(-1), index]));
  return text.split(/([^\s(@]+:\d+)/).map(part => {
    const colon = part.lastIndexOf(':');
    const file = /:\d+$/.test(part) ? files.get(part.slice(0, colon)) : undefined;
    return file === undefined ? part : make('a', {href: `#source/${file}/${part.slice(colon + 1)}`}, part);
  });
}

function showOverview() {
  if (data.time.length) {
    heading('Where the time goes');
    view.append(timeTable());
  }
  if (data.duration > 0) {
    heading('Timeline');
    addTimeline(view, data);
  }
  heading('Diagnosis');
  view.append(make('pre', {}, linkPositions(data.diagnosis)));
}

function showFlames(row) {
  if (!window.flamegraph) return view.append(make('p', {}, 'Hunch was built without d3-flame-graph. Use hunch report --collapsed.'));
  const chosen = make('p', {class: 'faint'}, 'Callers are above their callees. Click a frame to widen it.');
  view.append(chosen);
  addFlameGraph(view, data.flames, data.time[row]?.frame, (frame, text) =>
    chosen.replaceChildren(text, ' ', frame.lines.length ? placeLink({lines: frame.lines, place: 'source'}) : ''));
}

function showLedger() {
  heading('Bets: those lost, costliest first, then the others, hottest first');
  view.append(betTable(data.bets));
  heading('Calls and allocations, hottest first');
  view.append(remarkTable(data.remarks));
}

// By line: each note once, with the time first and then the lost bets.
function notesOn(file) {
  const notes = new Map();
  function add(entry, style, text) {
    for (const [index, line] of entry.lines)
      if (index === file) notes.set(line, (notes.get(line) ?? new Map()).set(text, style));
  }
  data.time.filter(row => row.ms >= data.programMs / 100).forEach(row =>
    add(row, 'hot', [row.spentIn && `spent in ${row.spentIn}`, ...row.reasons.map(reason => `reason: ${reason}`)].filter(Boolean).join('; ')));
  const title = bet => bet.kind + (bet.evidence && ` (${bet.evidence})`);
  data.bets.filter(bet => bet.failures).forEach(bet => add(bet, 'lost', `${title(bet)} ${describeLoss(bet)}`));
  data.remarks.forEach(remark => add(remark, remark.isLeft ? 'left' : 'held', remark.text));
  const held = new Map();
  const lost = new Set(data.bets.filter(bet => bet.failures).map(bet => bet.kind + bet.place));
  for (const bet of data.bets.filter(each => !lost.has(each.kind + each.place)))
    for (const [index, line] of bet.lines)
      if (index === file) held.set(line, (held.get(line) ?? new Set()).add(bet.kind));
  for (const [line, kinds] of held) add({lines: [[file, line]]}, 'held', `held: ${[...kinds].join(', ')}`);
  return notes;
}

function showSource(file = 0, chosenLine = 0) {
  if (!data.sources[file]) {
    view.append(make('p', {}, 'No source file was found. Name their folders with hunch report --source-path.'));
    return;
  }
  const options = data.sources.map((source, index) => make('option', {value: index}, source.name));
  const select = make('select', {'aria-label': 'File', onchange: () => location.hash = `source/${select.value}`}, options);
  select.value = file;
  const notes = notesOn(file);
  const heat = new Map(data.time.filter(row => row.lines[0]?.[0] === file && row.ms >= data.programMs / 1000).map(row => [row.lines[0][1], row.ms]));
  const code = make('div', {class: 'code'});
  data.sources[file].text.replace(/\n$/, '').split('\n').forEach((text, index) => {
    const own = notes.get(index + 1);
    const style = `${own ? 'marked' : ''} ${index + 1 === chosenLine ? 'chosen' : ''}`;
    code.append(make('div', {class: style}, heatBar(heat.get(index + 1)), make('span', {class: 'number'}, index + 1), text));
    // A line that has inlined a library may have dozens.
    const shown = 4;
    const all = [...own ?? []].map(([note, kind]) => make('div', {class: `note ${kind}`}, note));
    code.append(...all.slice(0, shown));
    if (all.length > shown) code.append(make('details', {}, make('summary', {}, `${all.length - shown} more`), all.slice(shown)));
  });
  view.append(select, code);
  code.querySelector('.chosen')?.scrollIntoView({block: 'center'});
}

const titleOf = compile => compile.name + (compile.loop ? `, loop at ${compile.loop}` : '');

function showCompile(compile) {
  heading(`#${compile.id} ${titleOf(compile)}`);
  view.append(faint(`Tier ${compile.tier}: ${compile.bytes} bytes of machine code, compiled in ${formatTime(compile.ms)}`));
  if (compile.inlining) {
    heading('Inlining');
    view.append(make('div', {class: 'tree'}, compile.inlining.map(([depth, isInlined, callee, reason, place]) =>
      make('div', {class: isInlined ? '' : 'left'}, `${'  '.repeat(Math.max(depth, 0))}${callee}  `,
           faint(`${place}: ${isInlined ? 'inlined' : 'not inlined'}, ${reason}`)))));
  }
  const own = entries => entries.filter(entry => entry.compiles.includes(compile.id));
  for (const [title, entries, tabulate] of [['Bets', own(data.bets), betTable], ['Calls and allocations', own(data.remarks), remarkTable]]) {
    if (!entries.length) continue;
    heading(title);
    view.append(tabulate(entries));
  }
  heading('Code');
  const forms = {bytecode: 'Bytecode', ir: 'IR', llvm: 'LLVM IR', assembly: 'Assembly'};
  for (const [form, title] of Object.entries(forms))
    if (compile.listings?.[form]) view.append(make('details', {open: ''}, make('summary', {}, title), make('pre', {}, compile.listings[form])));
  if (!compile.listings) view.append(faint(`To see it, run with -XX:LogCode=${compile.method}`));
}

function showMethods(id) {
  const chosen = data.compiles.find(compile => compile.id === id);
  if (chosen) return showCompile(chosen);
  const sorted = [...data.compiles].sort((a, b) => (b.ranMs ?? 0) - (a.ranMs ?? 0) || b.tier - a.tier || b.ms - a.ms);
  heading('Compilations');
  view.append(pagedTable(['Code', 'Method', 'Tier', 'Installed at', 'Took', 'Bytes', 'Ran for', 'Listings'], sorted, compile => [
    compileLink(compile.id), titleOf(compile), compile.tier, formatTime(compile.time), formatTime(compile.ms), compile.bytes,
    compile.ranMs && formatTime(compile.ranMs), Object.keys(compile.listings ?? {}).join(', ')], titleOf));
}

function showBench(index = 0) {
  const {programs, geometric_means: means} = data.bench;
  const program = programs[index];
  if (programs.length > 1) {
    if (means) {
      heading('Geometric means');
      addRatioChart(view, means);
    }
    const options = programs.map((each, at) => make('option', {value: at}, each.name));
    const select = make('select', {'aria-label': 'Program', onchange: () => location.hash = `bench/${select.value}`}, options);
    select.value = index;
    view.append(select);
  }
  if (!program) return;
  heading(program.name);
  view.append(make('p', {}, program.ablation, ' ', faint(`Hunch ${data.bench.hunch} on ${data.bench.cpu}`)));
  for (const each of program.configurations)
    if (each.error) view.append(make('pre', {class: 'lost'}, `${each.name}: ${each.error}`));
  for (const each of program.configurations)
    if (each.remark) view.append(make('p', {class: 'left'}, `${each.name}: ${each.remark}`));
  const compared = program.configurations.filter(each => each.ratio);
  if (compared.length) addRatioChart(view, compared);
  const iterated = program.configurations.filter(each => each.runs?.every(run => run.iterations_ms));
  if (iterated.length) {
    heading('Warm-up');
    addWarmUpChart(view, iterated);
  }
}

const hasLog = data.duration > 0;
const tabs = [
  ['overview', 'Overview', showOverview, true], ['flames', 'Flame graph', showFlames, data.time.length],
  ['source', 'Source', showSource, hasLog],
  ['ledger', 'Ledger', showLedger, hasLog], ['methods', 'Methods', showMethods, hasLog],
  ['bench', 'Bench', showBench, data.bench]].filter(tab => tab[3]);

function route() {
  const [wanted, ...numbers] = location.hash.slice(1).split('/');
  const [key, , show] = tabs.find(tab => tab[0] === wanted) ?? (hasLog ? tabs[0] : tabs.at(-1));
  document.getElementById('tabs').replaceChildren(...tabs.map(([name, title]) =>
    make('a', {href: `#${name}`, ...(name === key && {'aria-current': 'page'})}, title)));
  closeCharts();
  view.replaceChildren();
  scrollTo(0, 0);
  show(...numbers.map(Number));
}

document.getElementById('title').textContent = data.title;
document.title = `Hunch report: ${data.title}`;
addEventListener('hashchange', route);
route();
